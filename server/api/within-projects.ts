// What someone who is limited to projects may ask for. Anything else is the whole workspace's, and is refused.
// Within these, row security hides every other project's rows.

const PROCEDURES = new Set([
  "badges.create",
  "badges.revoke",
  "badges.url",
  "builds.check",
  "builds.figures",
  "builds.list",
  "builds.makeCurrent",
  "catalogue.check",
  "catalogue.matchingIds",
  "catalogue.search",
  "changes.list",
  "dashboard.choices",
  "dashboard.wall",
  "dashboard.wallCsv",
  "incidents.csv",
  "incidents.get",
  "incidents.list",
  "portals.list",
  "projects.list",
  "workspaces.leave",
]);
const ROUTERS = /^(games|runs|shares)\./;

export function isWithinProjects(procedure: string): boolean {
  return PROCEDURES.has(procedure) || ROUTERS.test(procedure);
}

/** Incidents are shared between projects, and a partner's change is not the partner's to approve. */
export const LIMITED_KEY_SCOPES = [
  ...["games", "builds", "runs"].flatMap((resource) => [`${resource}:read`, `${resource}:write`]),
  "projects:read",
  "incidents:read",
  "changes:read",
];
