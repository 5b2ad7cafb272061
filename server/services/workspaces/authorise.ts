import type { Platform } from "@/server/platform/platform";
import { found } from "../refusal";
import type { Scope } from "../scope";
import { listWorkspaces } from "./list-workspaces";

/** The one gate for procedures, sockets and evidence. `workspace` is a slug or an id. */
export async function authorise(platform: Platform, userId: string, workspace: string): Promise<Scope> {
  const joined = await listWorkspaces(platform, userId);
  const named = joined.filter(({ id, slug }) => id === workspace || slug === workspace);
  return { platform, workspaceId: found(named, "workspace").id };
}
