import type { Platform } from "@/server/platform/platform";
import { Refusal } from "../refusal";
import { createWorkspace } from "./create-workspace";
import { listWorkspaces } from "./list-workspaces";

// Each workspace gets a fair share of the browsers, so nobody may have them without limit.
const MAX_OWNED = 20;

/** A further workspace for someone who has an account. */
export async function addWorkspace(
  platform: Platform,
  user: { id: string; email: string },
  name: string,
): Promise<{ slug: string }> {
  const owned = (await listWorkspaces(platform, user.id)).filter(({ role }) => role === "owner");
  if (owned.length >= MAX_OWNED)
    throw new Refusal("CONFLICT", `You can own at most ${MAX_OWNED} workspaces.`);
  return platform.db.transaction((tx) => createWorkspace(platform, tx, user, name));
}
