import { replayRun } from "@/server/agent/replay-run";
import { isConnectionLoss } from "@/server/platform/database/database-failure";
import { attemptKey, replayKey } from "@/server/services/evidence/locations";
import { findGame } from "@/server/services/games/find-games";
import { claimReplay } from "@/server/services/replays/claim-replay";
import { completeReplay, failReplay } from "@/server/services/replays/end-replay";
import { inScope } from "@/server/services/scope";
import { variablesOfRun } from "@/server/services/templates/template-of-run";
import { evidenceIn, type JobContext, ownFailure, withStage } from "./stage";
import { visitOf } from "./visit";

/** Makes one attempt at a replay. Rejects when the queue should try again. */
export async function playReplay(job: JobContext, replayId: string): Promise<void> {
  const claimed = await claimReplay(job, replayId);
  if (!claimed) return;
  const { replay, run } = claimed;
  try {
    const visit = await visitOf(job, run);
    // A replay meets the game as it is now, which for an upload is its current build. A candidate is only ever itself.
    const played = run.candidate ? run : await inScope(job, (tx) => findGame(tx, run.gameId));
    const buildId = replay.buildId ?? played.buildId;
    const variables = await variablesOfRun(job, run, buildId);
    const result = await withStage(job, { ...run, buildId }, (stage) =>
      replayRun({
        ...stage,
        visit,
        variables,
        vault: job.platform.vault,
        signal: job.signal,
        saved: evidenceIn(job, attemptKey(run)),
        files: evidenceIn(job, replayKey(replay)),
        onEvent: (event) => {
          if (event.type === "picture" && !replay.buildId) job.platform.bus.showPicture(run.id, event.jpeg);
        },
      }),
    );
    job.signal.throwIfAborted();
    await completeReplay(job, replay, result);
  } catch (err) {
    if (job.signal.aborted || isConnectionLoss(err)) throw err;
    job.platform.log.error({ err, replayId }, "A replay could not be made");
    await failReplay(job, replay, ownFailure(err));
  }
}
