import { isAtLeast, type Role } from "./roles";

interface Rule {
  /** The lowest role that has it. */
  role: Role;
  /** Open to someone who is limited to projects, from whom row security hides the other projects' rows. */
  withinProjects?: true;
}

/** Who may do what. An API key's scopes are some of these names. */
const PERMISSIONS = {
  "workspace:read": { role: "viewer", withinProjects: true },
  "workspace:write": { role: "admin" },
  "workspace:export": { role: "owner" },
  "workspace:delete": { role: "owner" },
  "members:read": { role: "viewer" },
  "members:write": { role: "admin" },
  "keys:write": { role: "admin" },
  "audit:read": { role: "admin" },
  "projects:read": { role: "viewer", withinProjects: true },
  "projects:write": { role: "member" },
  "games:read": { role: "viewer", withinProjects: true },
  "games:write": { role: "member", withinProjects: true },
  "catalogue:write": { role: "member" },
  "builds:read": { role: "viewer", withinProjects: true },
  "builds:write": { role: "member", withinProjects: true },
  "runs:read": { role: "viewer", withinProjects: true },
  "runs:write": { role: "member", withinProjects: true },
  "portals:write": { role: "member" },
  "templates:read": { role: "viewer" },
  "templates:write": { role: "member" },
  "patches:read": { role: "viewer" },
  "patches:write": { role: "member" },
  "healing:read": { role: "viewer" },
  "healing:write": { role: "admin" },
  "repositories:write": { role: "admin" },
  "schedules:read": { role: "viewer" },
  "schedules:write": { role: "member" },
  // An incident is shared between projects, and a partner's change is not the partner's to approve.
  "incidents:read": { role: "viewer", withinProjects: true },
  "incidents:write": { role: "member" },
  "changes:read": { role: "viewer", withinProjects: true },
  "changes:write": { role: "member" },
  "submissions:read": { role: "viewer" },
  "submissions:write": { role: "member" },
  "alerts:read": { role: "viewer" },
  "alerts:write": { role: "admin" },
  "figures:read": { role: "viewer" },
  "model:read": { role: "viewer" },
  "model:write": { role: "admin" },
} satisfies Record<string, Rule>;

export type Permission = keyof typeof PERMISSIONS;

/** A person has a role. An API key has scopes in its place. */
export interface Standing {
  role: Role;
  /** The only projects that they can see. Null or absent for the whole workspace. */
  projectIds?: string[] | null;
  key?: { scopes: string[] };
}

export function isWithinProjects(permission: Permission): boolean {
  return "withinProjects" in PERMISSIONS[permission];
}

/** Why they may not, or null if they may. */
export function denialOf({ role, projectIds, key }: Standing, needed: Permission): string | null {
  // Writing includes reading.
  if (key && ![needed, needed.replace(":read", ":write")].some((scope) => key.scopes.includes(scope)))
    return `This needs a key with the ${needed} scope.`;
  if (projectIds && !isWithinProjects(needed))
    return "This is not open to someone who is limited to projects.";
  const least = PERMISSIONS[needed].role;
  return key || isAtLeast(role, least) ? null : `This needs the ${least} role or a higher one.`;
}

export function may(standing: Standing, needed: Permission): boolean {
  return denialOf(standing, needed) === null;
}
