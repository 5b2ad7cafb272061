import { eq } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";
import { chooseProject } from "../projects/choose-project";
import { found, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";
import type { GameSettings } from "./check-target";
import { addressTarget } from "./targets";

export async function updateGame(
  scope: Scope,
  gameId: string,
  settings: GameSettings,
  url?: string,
): Promise<void> {
  const target = url === undefined ? games.target : addressTarget(scope.platform.config, url);
  await inScope(scope, async (tx) => {
    if (settings.projectId) await chooseProject(tx, settings.projectId);
    const changed = await tx
      .update(games)
      .set({ ...settings, target })
      .where(eq(games.id, gameId))
      .returning();
    found(changed, "game");
  }).catch(refuseOn("games_target", "Another game in this workspace already has that address."));
}
