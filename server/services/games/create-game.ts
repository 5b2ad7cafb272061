import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import type { GameSettings } from "./game-settings";
import { addressTarget, nameFor, refuseHostForAddress } from "./targets";

export function createGame(scope: Scope, url: string, settings: GameSettings): Promise<Game> {
  const target = addressTarget(scope.platform.config, url);
  return inScope(scope, async (tx) => {
    const { game, added } = await findOrAddGame(scope, tx, target, settings);
    if (!added) throw new Refusal("CONFLICT", `The game ${game.id} already has that address.`);
    return game;
  });
}

/** `settings` are for a game that is new. */
export async function findOrAddGame(
  scope: Scope,
  tx: Transaction,
  target: string,
  settings: GameSettings = {},
): Promise<{ game: Game; added: boolean }> {
  refuseHostForAddress(target, settings.host);
  const projectId = await chooseProject(tx, settings.projectId);
  const [added] = await tx
    .insert(games)
    .values({ ...settings, target, projectId, name: settings.name ?? nameFor(target) })
    .onConflictDoNothing()
    .returning();
  if (added) await recordAudit(scope, tx, "game.created", added.name, { target });
  const game = added ?? found(await tx.select().from(games).where(eq(games.target, target)), "game");
  return { game, added: added !== undefined };
}
