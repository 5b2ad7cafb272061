import { and, eq, isNull } from "drizzle-orm";
import { causeOf } from "@/core/alerts/cause";
import { advance, NEW_TRACK, passes, TRACKED_KINDS, type Track, type TrackedKind } from "@/core/alerts/track";
import { plainDeviceOf } from "@/core/checks/check-plan";
import { oneLine } from "@/core/text/text";
import { channels, incidentGames, incidents } from "@/db/schema/alerts";
import type { Game } from "@/db/schema/catalogue";
import { plannedChecks } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import { ownVerdict } from "../conditions/own-verdict";
import { attemptKey } from "../evidence/locations";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { hasRunUnderWay, sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";
import { queueChecks } from "../runs/start-run";
import { isInForce, plans } from "../schedules/is-watched";
import type { Scope } from "../scope";
import { furtherVerdict } from "../templates/further-verdict";
import { listensFor } from "./announce";
import { changeCause, type Failure, joinIncident } from "./join-incident";
import { endMuting } from "./muting";
import { recover } from "./recover";
import { deeperFailure, needsPlay, type StandingFailure } from "./standing-failures";

/** The second is for when the first could not tell. */
const MAX_CONFIRMING_RUNS = 2;

type Tracks = Partial<Record<TrackedKind, Track>>;

interface Ending {
  run: JudgedRun;
  game: Game;
  now: number;
}

/**
 * Runs the incident state machine on a verdict, and carries out its moves.
 * The result names a deeper run and its verdict, if this one stopped short of that one's fault.
 */
export async function followVerdict(
  scope: Scope,
  tx: LockedTransaction,
  ending: Ending,
  before: Tracks,
): Promise<{ tracks: Tracks; doubtedRunId: string | null } & Partial<StandingFailure>> {
  const { run, game, now } = ending;
  const cause = causeOf({ ...run, finding: run.report?.findings[0] });
  const { verdict, counts } = run.furtherTemplateId
    ? await furtherVerdict(tx, run)
    : await ownVerdict(tx, run, game);
  const watched =
    counts &&
    !game.verifiedBy &&
    (await tx.$count(plannedChecks, and(plans(run), await isInForce(tx, now)))) > 0;
  const holders = await tx
    .select({ incident: incidents })
    .from(incidentGames)
    .innerJoin(incidents, eq(incidents.id, incidentGames.incidentId))
    .where(and(sameCheck(incidentGames, run), isNull(incidentGames.leftAt)));
  const picture = (run.verdict !== "playable" && run.report?.findings[0]?.evidence[0]) || run.thumbnail;
  const pictureKey = picture && `${attemptKey(run)}/${picture}`;
  const part = {
    gameId: game.id,
    device: run.device,
    condition: run.condition,
    furtherTemplateId: run.furtherTemplateId,
    runId: run.id,
    reason: oneLine(run.summary ?? "", 400),
    pictureKey,
  };

  const tracks: Tracks = {};
  const passed: TrackedKind[] = [];
  let inDoubt = false;
  let standing: StandingFailure | undefined;
  for (const kind of TRACKED_KINDS) {
    const known = before[kind] ?? NEW_TRACK;
    if (passes(kind, verdict)) {
      const deeper = await deeperFailure(tx, run, kind, known);
      standing ??= deeper;
      if (deeper || (run.report?.method === "none" && (await needsPlay(tx, run, kind, known)))) {
        tracks[kind] = known;
        continue;
      }
      passed.push(kind);
    }
    const holder = holders.find(({ incident }) => incident.kind === kind)?.incident;
    const { track, move } = advance(kind, known, {
      verdict,
      cause: cause.key,
      at: now,
      confirming: run.confirmsRunId !== null,
      watched:
        watched && (kind !== "degraded" || (await tx.$count(channels, listensFor(kind, game.tags))) > 0),
      heldFor: holder?.causeKey ?? null,
    });
    tracks[kind] = track;
    const failure: Failure = { kind, cause, part, lastGood: track.goodAt ?? Date.parse(game.createdAt), now };
    if (move === "confirm") inDoubt = true;
    else if (move === "join") await joinIncident(tx, failure);
    else if (move === "change-cause" && holder) await changeCause(tx, holder, failure);
    else if (move === "recover" && holder) await recover(scope, tx, holder, part, now);
  }
  await endMuting(tx, passed, sameCheck(incidentGames, run));
  return { tracks, doubtedRunId: inDoubt ? await confirm(scope, tx, ending) : null, ...standing };
}

/** Resolves to the failed run's id, if its confirming run has to wait for a plain one. */
async function confirm(scope: Scope, tx: LockedTransaction, { run, game }: Ending): Promise<string | null> {
  const confirmsRunId = run.confirmsRunId ?? run.id;
  if ((await tx.$count(runs, eq(runs.confirmsRunId, confirmsRunId))) >= MAX_CONFIRMING_RUNS) return null;
  // A run that is already under way serves as the second look.
  if (await hasRunUnderWay(tx, run, run.depth)) return null;
  const { depth, budgetSeconds, furtherTemplateId, sealedTemplate } = run;
  const template = sealedTemplate ? { sealedTemplate } : undefined;
  if (!run.condition) {
    await queueChecks(
      scope,
      tx,
      [{ game, device: run.device, confirmsRunId, depth, budgetSeconds, furtherTemplateId, template }],
      "confirmation",
    );
    return null;
  }
  // The game may just have broken for everybody, which is one incident and not one for each condition.
  const device = plainDeviceOf(game, run);
  if (!(await hasRunUnderWay(tx, { gameId: game.id, device }, depth)))
    await queueChecks(scope, tx, [{ game, device, conditions: [], depth, template }], "recheck");
  return confirmsRunId;
}
