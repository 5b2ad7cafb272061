import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { choosePortal } from "../portals/choose-portal";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import type { GameSettings } from "./game-settings";
import { gameAt, lockAddresses, refuseHiddenAddress } from "./same-address";
import { addressTarget, nameFor, originOf, refuseHostForAddress } from "./targets";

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
  const known = (await gameAt(tx, target)) ?? (await lockAddresses(tx).then(() => gameAt(tx, target)));
  if (known) return { game: known, added: false };
  const values = {
    ...settings,
    ...(await choosePortal(tx, settings.portal)),
    target,
    projectId,
    name: settings.name ?? nameFor(target),
    isNameGuessed: settings.name === undefined && originOf(target) !== undefined,
  };
  const game = found(await tx.insert(games).values(values).returning().catch(refuseHiddenAddress), "game");
  await recordAudit(scope, tx, "game.created", game, { target });
  return { game, added: true };
}
