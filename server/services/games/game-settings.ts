import type { Game } from "@/db/schema/catalogue";

/** What a member can choose for a game. Whatever is absent stays as it is. */
export type GameSettings = Partial<
  Omit<
    Game,
    | "id"
    | "createdAt"
    | "workspaceId"
    | "target"
    | "buildId"
    | "ownPortal"
    | "isNameGuessed"
    | "paused"
    | "verifiedBy"
  >
>;
