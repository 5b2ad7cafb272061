import { eq } from "drizzle-orm";
import { isBrowser } from "@/core/checks/variants";
import type { Transaction } from "@/db/client";
import { builds, type Game } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { found, Refusal } from "../refusal";
import { queueRun, type StartedRuns } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { findOrAddGame } from "./create-game";
import { findGame } from "./find-games";
import type { GameSettings } from "./game-settings";
import { addressTarget, refuseHostForAddress } from "./targets";

interface Subject {
  gameId?: string;
  buildId?: string;
  url?: string;
}

/** A check from a script. Its settings are for these runs alone, and a build need not be the game's latest. */
export function checkOnce(
  scope: Scope,
  { gameId, buildId, url, ...settings }: Subject & GameSettings,
): Promise<StartedRuns> {
  return inScope(scope, async (tx) => {
    const game = await gameOf(scope, tx, { gameId, buildId, url });
    refuseHostForAddress(game.target, settings.host);
    if (settings.browsers?.some(isBrowser) && !(settings.devices ?? game.devices).includes("desktop"))
      throw new Refusal(
        "BAD_REQUEST",
        "Firefox and WebKit are checked on desktop, which is not among the devices.",
      );
    await recordAudit(scope, tx, "run.started", game.name);
    return queueRun(scope, tx, { ...game, ...settings }, "api");
  });
}

async function gameOf(scope: Scope, tx: Transaction, subject: Subject): Promise<Game> {
  const { gameId, buildId, url = "" } = subject;
  if (Object.values(subject).filter((given) => given !== undefined).length !== 1) {
    throw new Refusal("BAD_REQUEST", "Give exactly one of gameId, buildId and url.");
  }
  if (gameId) return findGame(tx, gameId);
  if (!buildId) return (await findOrAddGame(scope, tx, addressTarget(scope.platform.config, url))).game;
  const build = found(await tx.select().from(builds).where(eq(builds.id, buildId)), "build");
  return { ...(await findGame(tx, build.gameId)), buildId };
}
