import { randomUUID } from "node:crypto";
import type { Revision } from "@/core/builds/revision";
import type { Trigger } from "@/core/catalogue/game-status";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import { conditionsAfter } from "@/core/checks/check-plan";
import { chooseDepth, type DepthSetting, withoutDeep } from "@/core/checks/depth";
import { browserOf, isBrowser, type Variant } from "@/core/checks/variants";
import type { Progress } from "@/core/evidence/progress";
import type { Device } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { runEvents } from "@/db/schema/run-records";
import { type Run, runs } from "@/db/schema/runs";
import { deepLane, type Lane } from "@/server/platform/queue/fair-order";
import type { PlayJob } from "@/server/platform/queue/play-queue";
import { recordAudit } from "../audit/record-audit";
import { inBatches } from "../batches";
import { revisionsOf } from "../builds/find-builds";
import { findGame } from "../games/find-games";
import { runSettingsOf } from "../games/run-settings";
import { lacksBuild, UPLOAD_PREFIX } from "../games/targets";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { currentTemplates, type RunTemplate } from "../templates/template-of-run";

export interface StartedRuns {
  /** The first of `runIds`. */
  runId: string;
  /** The plain run on each of the game's devices, and with each of its templates. Its conditions' runs are queued when it has passed. */
  runIds: string[];
}

/** A depth or a budget is in place of the game's own. */
export interface Check extends Partial<DepthSetting> {
  game: Game;
  device: Device;
  confirmsRunId?: string;
  /** In place of the game's own. */
  template?: RunTemplate;
  /** Makes it a run of this further template alone. */
  furtherTemplateId?: string | null;
  /** Those to follow a plain run, in place of the game's own. */
  conditions?: Variant[];
  /** `game` has a candidate in place of its current build. */
  candidate?: boolean;
  /** For an address. A build has its own. */
  revision?: Revision;
  /** Makes it a condition's run, with the settings of the plain run that it follows. */
  under?: { condition: Variant; plain: Run };
}

const LANES: Record<Trigger, Lane> = {
  manual: "hand",
  trial: "hand",
  api: "api",
  confirmation: "confirm",
  recheck: "confirm",
  probe: "routine",
  bulk: "routine",
  schedule: "routine",
};

function waitingFor(variant: Variant | undefined): Omit<Progress, "evidence"> {
  const message = `Waiting for ${isBrowser(variant) ? `a worker that has ${BROWSER_TITLES[variant]}` : "a browser"}`;
  return { phase: "load", status: "in_progress", progress: 0, message, hint: "thinking", elapsedMs: 0 };
}

export function startRun(
  scope: Scope,
  gameId: string,
  trigger: Trigger = "manual",
  chosen?: Partial<DepthSetting> & { device?: Device },
): Promise<StartedRuns> {
  return inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    await recordAudit(scope, tx, "run.started", game);
    // The first run is the one that opens.
    const devices = game.devices.toSorted(
      (a, b) => Number(b === chosen?.device) - Number(a === chosen?.device),
    );
    return queueRun(scope, tx, { ...game, devices, ...chooseDepth(game, chosen) }, trigger);
  });
}

/** Queues a run of a game on each of its devices. */
export async function queueRun(
  scope: Scope,
  tx: Transaction,
  game: Game,
  trigger: Trigger = "manual",
  how: Pick<Check, "candidate" | "revision" | "template"> = {},
): Promise<StartedRuns> {
  refuseWithoutBuild(game);
  const checks = checksOf([game]).map((check) => ({ ...check, ...how }));
  const runIds = await queueChecks(scope, tx, checks, trigger);
  return { runId: found(runIds, "device"), runIds };
}

export function checksOf(some: Game[]): Check[] {
  return some.flatMap((game) => (lacksBuild(game) ? [] : game.devices.map((device) => ({ game, device }))));
}

export function refuseWithoutBuild(game: Game): void {
  if (lacksBuild(game))
    throw new Refusal(
      "CONFLICT",
      "This game has only candidates so far. Upload a build of its main branch, or make one of them current.",
    );
}

/** What a run plays, and whether its game is to follow it. */
function subjectOf(
  { game, under, candidate = false, revision }: Check,
  revisions: Map<string | null, Revision>,
): Partial<Pick<Run, "target" | "host" | "candidate" | "revision">> {
  if (under)
    return { host: under.plain.host, candidate: under.plain.candidate, revision: under.plain.revision };
  // A build of a game with an address must not get what is meant for that address.
  const target = game.buildId ? UPLOAD_PREFIX + game.id : game.target;
  return { target, candidate, revision: revisions.get(game.buildId) ?? revision };
}

/** Deep play is for a game's own plain checks, and for those that ask for it. */
function depthOf(check: Check, trigger: Trigger): DepthSetting {
  const { depth, budgetSeconds } = check.under?.plain ?? chooseDepth(check.game, check);
  const isAside = check.under || (!check.depth && (trigger === "trial" || trigger === "recheck"));
  return { depth: isAside ? withoutDeep(depth) : depth, budgetSeconds };
}

/** One for each run of a check. A second look is at one template, and at none that the game no longer has. */
function templatesOf(check: Check, trigger: Trigger, chosen: RunTemplate[]): RunTemplate[] {
  if (check.template) return [check.template];
  const main = chosen.find(({ furtherTemplateId }) => !furtherTemplateId) ?? {};
  const further = chosen.filter(({ furtherTemplateId }) => furtherTemplateId);
  if (check.furtherTemplateId)
    return further.filter(({ templateId }) => templateId === check.furtherTemplateId);
  return check.under || trigger === "confirmation" || trigger === "recheck" ? [main] : [main, ...further];
}

/** Each run, its first hint and its job commit together: no run lacks a job, and no wait is silent. */
export async function queueChecks(
  { platform, workspaceId }: Scope,
  tx: Transaction,
  checks: Check[],
  trigger: Trigger,
): Promise<string[]> {
  const current = await currentTemplates(
    tx,
    checks.map(({ game }) => game),
  );
  const revisions = await revisionsOf(
    tx,
    checks.map(({ game }) => game.buildId),
  );
  const rows = checks.flatMap((check) => {
    const { game, device, confirmsRunId, conditions, under } = check;
    return templatesOf(check, trigger, current.get(game.id) ?? []).map((template) => ({
      ...runSettingsOf(under?.plain ?? game, device),
      ...subjectOf(check, revisions),
      ...depthOf(check, trigger),
      conditions:
        under || trigger === "trial" || template.furtherTemplateId
          ? []
          : (conditions ?? conditionsAfter(game, device)),
      condition: under?.condition,
      plainRunId: under?.plain.id,
      ...template,
      id: randomUUID(),
      gameId: game.id,
      lastSeq: 1,
      trigger,
      confirmsRunId,
    }));
  });
  const timestamp = new Date().toISOString();
  for (const batch of inBatches(rows)) {
    await tx.insert(runs).values(batch);
    await tx.insert(runEvents).values(
      batch.map(({ id, condition }) => ({
        runId: id,
        seq: 1,
        event: { ...waitingFor(condition), testId: id, seq: 1, timestamp },
      })),
    );
    const jobs = (areDeep: boolean): PlayJob[] =>
      batch
        .filter(({ depth }) => (depth === "deep") === areDeep)
        .map(({ id, condition }) => ({ kind: "run", workspaceId, id, browser: browserOf(condition) }));
    await platform.queue.add(tx, jobs(false), LANES[trigger]);
    await platform.queue.add(tx, jobs(true), deepLane(LANES[trigger]));
  }
  return rows.map(({ id }) => id);
}
