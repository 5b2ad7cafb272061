import { revisionAt } from "@/core/builds/revision";
import { isBrowser } from "@/core/checks/variants";
import type { OwnPortal } from "@/core/portals/own-portal";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { findBuild, findStoredBuild } from "../builds/find-builds";
import { choosePortal } from "../portals/choose-portal";
import { Refusal } from "../refusal";
import { queueRun, type StartedRuns } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { type GivenTemplate, sealTemplate } from "../templates/given-template";
import { findOrAddGame } from "./create-game";
import { findGame, lockGame } from "./find-games";
import type { GameSettings } from "./game-settings";
import { addressTarget, refuseHostForAddress } from "./targets";

interface Subject {
  gameId?: string;
  buildId?: string;
  url?: string;
}

interface OneCheck extends Subject, Omit<GameSettings, "portal"> {
  portal?: string | OwnPortal | null;
  template?: GivenTemplate;
  /** Of what is at an address. A build has its own. */
  branch?: string;
  commit?: string;
}

/** A check with settings for these runs alone, of a game or of any of its builds. A gate adds to the game's own. */
export function checkOnce(
  scope: Scope,
  { gameId, buildId, url, portal, gate, template, branch, commit, ...settings }: OneCheck,
): Promise<StartedRuns> {
  return inScope(scope, async (tx) => {
    const { game, candidate } = await subjectOf(scope, tx, { gameId, buildId, url });
    if (!game.buildId) refuseHostForAddress(game.target, settings.host);
    if (game.buildId && (branch || commit))
      throw new Refusal("BAD_REQUEST", "A build is given its branch and commit when it is uploaded.");
    if (settings.browsers?.some(isBrowser) && !(settings.devices ?? game.devices).includes("desktop"))
      throw new Refusal(
        "BAD_REQUEST",
        "Firefox and WebKit are checked on desktop, which is not among the devices.",
      );
    await recordAudit(scope, tx, "run.started", game);
    const chosen = {
      ...game,
      ...settings,
      ...(await choosePortal(tx, portal)),
      ...(gate !== undefined && { gate: gate && { ...game.gate, ...gate } }),
    };
    return queueRun(scope, tx, chosen, scope.actor?.key ? "api" : "manual", {
      candidate,
      revision: revisionAt({ branch, commit }),
      template: template && { sealedTemplate: await sealTemplate(scope, tx, game, template) },
    });
  });
}

async function subjectOf(
  scope: Scope,
  tx: Transaction,
  subject: Subject,
): Promise<{ game: Game; candidate?: boolean }> {
  const { gameId, buildId, url = "" } = subject;
  if (Object.values(subject).filter((given) => given !== undefined).length !== 1) {
    throw new Refusal("BAD_REQUEST", "Give exactly one of gameId, buildId and url.");
  }
  if (gameId) return { game: await findGame(tx, gameId) };
  if (!buildId) return findOrAddGame(scope, tx, addressTarget(scope.platform.config, url));
  // With the lock, no upload lets the zip go before the run waits for it.
  const game = await lockGame(tx, (await findBuild(tx, buildId)).gameId);
  return { game: { ...game, buildId }, candidate: (await findStoredBuild(tx, buildId)).candidate };
}
