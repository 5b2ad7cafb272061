/** Which games a schedule checks. All but a list take in games that are added later. */
export type Coverage =
  | { by: "all" }
  | { by: "project"; projectId: string }
  | { by: "tags"; tags: string[] }
  | { by: "games"; gameIds: string[] };
