import { randomBytes, randomUUID } from "node:crypto";
import type { Transaction } from "@/db/client";
import { memberships, workspaces } from "@/db/schema/accounts";
import { projects } from "@/db/schema/catalogue";
import { enterWorkspace } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { recordAudit } from "../audit/record-audit";
import { defaultThinning } from "../retention/manage-thinning";

/** A slug is the first part of a path, so it must not be one of the app's own. */
const RESERVED = new Set([
  "api",
  "sign-in",
  "sign-up",
  "account",
  "forgot-password",
  "reset-password",
  "invite",
  "share",
  "badge",
  "index",
]);

/** Makes a workspace with its owner and first project. The transaction stays confined to it. */
export async function createWorkspace(
  platform: Platform,
  tx: Transaction,
  owner: { id: string; email: string },
  name: string,
): Promise<{ slug: string }> {
  const id = randomUUID();
  const thinAfterDays = await defaultThinning(tx);
  await enterWorkspace(tx, id);
  const claim = async (slug: string): Promise<boolean> =>
    !RESERVED.has(slug) &&
    (await tx.insert(workspaces).values({ id, slug, name, thinAfterDays }).onConflictDoNothing().returning())
      .length > 0;

  const plain = slugOf(name);
  let slug = plain;
  while (!(await claim(slug))) slug = `${plain}-${randomBytes(2).toString("hex")}`;
  await tx.insert(memberships).values({ userId: owner.id, role: "owner" });
  await tx.insert(projects).values({ name: "My games" });
  const actor = { name: owner.email, role: "owner", userId: owner.id } as const;
  await recordAudit({ platform, workspaceId: id, actor }, tx, "workspace.created", { id, name });
  return { slug };
}

function slugOf(name: string): string {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().slice(0, 40);
  return letters.match(/[a-z0-9]+/g)?.join("-") ?? "workspace";
}
