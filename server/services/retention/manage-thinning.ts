import { eq } from "drizzle-orm";
import { DEFAULT_THIN_AFTER_DAYS, type Thinning } from "@/core/workspace/retention";
import type { Db } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { installationNotes } from "@/db/schema/installation";
import { recordAudit } from "../audit/record-audit";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { currentWorkspaceRow, lockWorkspaceRow } from "../workspaces/current-workspace";

/** What a new workspace starts with. An installation that once kept everything goes on doing so. */
export async function defaultThinning(db: Db): Promise<number | null> {
  const isOlder = await db.$count(installationNotes, eq(installationNotes.name, "predates-thinning"));
  return isOlder ? null : DEFAULT_THIN_AFTER_DAYS;
}

export async function getThinning(scope: Scope): Promise<Thinning> {
  return { days: (await inScope(scope, currentWorkspaceRow)).thinAfterDays };
}

/** Null thins nothing. */
export function setThinning(scope: Scope, days: number | null, seen?: Seen): Promise<void> {
  return inScope(scope, async (tx) => {
    const { id, name, thinAfterDays } = await lockWorkspaceRow(tx);
    refuseStale({ days: thinAfterDays }, seen, { days });
    await tx.update(workspaces).set({ thinAfterDays: days }).where(eq(workspaces.id, id));
    await recordAudit(
      scope,
      tx,
      "workspace.thinning-changed",
      { id, name },
      { from: thinAfterDays, to: days },
    );
  });
}
