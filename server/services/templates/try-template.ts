import { recordAudit } from "../audit/record-audit";
import { findGame } from "../games/find-games";
import { found } from "../refusal";
import { queueChecks, refuseWithoutBuild } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { findTemplate, readSource } from "./find-template";

interface Trial {
  gameId: string;
  source: string;
  /** The template that the text is a draft of. Its project gives the variables, or else the game's does. */
  templateId?: string;
}

/** Runs a text that need not be saved, on the game's first device. The game's status does not follow it. */
export async function tryTemplate(
  scope: Scope,
  { gameId, source, templateId }: Trial,
): Promise<{ runId: string }> {
  const template = { templateId, templateDraft: readSource(source).source, projectSecrets: true };
  return inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    refuseWithoutBuild(game);
    if (templateId) await findTemplate(tx, templateId);
    await recordAudit(scope, tx, "template.tried", game);
    const check = { game, device: found(game.devices, "device"), template };
    return { runId: found(await queueChecks(scope, tx, [check], "trial"), "run") };
  });
}
