import { eq } from "drizzle-orm";
import { MINUTE } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { memberships, workspaces } from "@/db/schema/accounts";
import { isActiveRun, runs } from "@/db/schema/runs";
import { templates } from "@/db/schema/templates";
import { discardFolders } from "../evidence/discard-folders";
import { removeAllGames } from "../games/write-games";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Longer than any job lives, so that what one writes as it stops is removed too. */
const SECOND_SWEEP_MS = 90 * MINUTE;
const DEADLOCK = "40P01";

/** Deletes everything of a workspace but its members' accounts. `typedName` must be its name. */
export async function deleteWorkspace(scope: Scope, typedName: string): Promise<void> {
  const { platform, workspaceId, actor } = scope;
  const attempt = (): Promise<void> => inScope(scope, (tx) => deleteRows(scope, tx, typedName));
  // A run that ends just now takes the same locks in another order.
  await attempt().catch((error: { cause?: { code?: string } }) => {
    if (error.cause?.code !== DEADLOCK) throw error;
    return attempt();
  });
  platform.log.info({ workspaceId, userId: actor?.userId }, "A workspace was deleted");
  await platform.store
    .removeFolder(workspaceId)
    .catch((err: unknown) => platform.log.warn({ err, workspaceId }, "Its files will be removed later"));
}

async function deleteRows(
  { platform, workspaceId }: Scope,
  tx: Transaction,
  typedName: string,
): Promise<void> {
  const { name } = found(await tx.select().from(workspaces).for("update"), "workspace");
  if (typedName.trim() !== name) throw new Refusal("CONFLICT", "That is not this workspace's name.");
  const active = await tx
    .select({ id: runs.id, status: runs.status })
    .from(runs)
    .where(isActiveRun)
    .for("update");
  for (const { id, status } of active) {
    if (status === "running") await platform.bus.signal(tx, { type: "cancelled", runId: id });
  }
  for (const { userId } of await tx.select().from(memberships)) {
    await platform.bus.signal(tx, { type: "access-changed", userId });
  }
  // These two keep a project from being deleted. All else goes with them or with the workspace.
  await removeAllGames(tx);
  await tx.delete(templates);
  await tx.delete(workspaces).where(eq(workspaces.id, workspaceId));
  await platform.queue.drop(tx, workspaceId);
  await discardFolders(tx, [workspaceId], Date.now() + SECOND_SWEEP_MS);
}
