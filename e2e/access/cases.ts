import type { Role } from "@/core/workspace/roles";
import type { Member } from "../support/members";

/** What every workspace under test has before any `seed` runs. The run is finished and playable. */
export interface Basics {
  projectId: string;
  gameId: string;
  runId: string;
}

export interface ProcedureCase {
  /** The least role that may call it. */
  role: Role;
  /** The part of its input that names the workspace's rows. From another workspace, they must not be found. */
  ids?: object;
  /** Like `ids`, where a stranger's id only matches nothing. */
  filters?: object;
  /** The rest of a valid input, without `workspace`. */
  input?: object;
}

export interface RouteCase {
  role: Role;
  /** Its path and query, given the workspace's slug and id. */
  url(workspace: string, workspaceId: string): string;
  /** Whether the address names one of the workspace's rows. */
  namesRow?: boolean;
  method?: string;
  body?: BodyInit;
}

export interface AccessCases<Ids = object> {
  /** Gives each of its tables a row. A key of the result also fills the page parameter of that name. */
  seed?(owner: Member, basics: Basics): Promise<Ids>;
  procedures?(ids: Basics & Ids): Record<string, ProcedureCase>;
  /** By the folder of their `route.ts`, such as `/api/evidence/[...path]`. */
  routes?(ids: Basics & Ids): Record<string, RouteCase>;
  /** By method and path, such as `GET /games/{gameId}`. Path parameters are filled from the ids. */
  endpoints?(ids: Basics & Ids): Record<string, { query?: object; body?: unknown; namesRow?: boolean }>;
  /** Procedures, routes and pages that belong to no workspace, each with what guards it instead. */
  outsideWorkspaces?: Record<string, string>;
  /** Tables without row security, each with the reason. A workspace's transaction must have no rights on them. */
  sharedTables?: Record<string, string>;
}

/** Each `*.cases.ts` in this folder is found by its name, and exports one of these. */
export const accessCases = <Ids>(cases: AccessCases<Ids>) => cases;
