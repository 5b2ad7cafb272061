import { rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Browser } from "playwright-core";
import { runAgent, withBrowser } from "@/bench/games/agent-runner";
import { type GameFilter, loadCorpus } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import type { Depth } from "@/core/evidence/report";
import { usageOf } from "@/core/model/model";
import type { ModelConfig } from "@/server/platform/model/model-config";
import { openOperatorModel } from "@/server/platform/model/operator-model";
import { onBusyMachine } from "./busy-machine";
import { casesOf } from "./cases";
import { benchModel } from "./model";
import {
  appendResult,
  caseKey,
  evidenceFolder,
  isTrial,
  outcomeOf,
  readResults,
  type Subject,
} from "./results";
import { balancedSample } from "./sample";
import { type Case, type VerifiedCase, Verifier } from "./verify";

export interface AccuracyFlags extends GameFilter {
  cases?: string[];
  sample?: number;
  seed: number;
  repeats: number;
  depth?: Depth;
  busy?: boolean;
  concurrency: number;
  out: string;
  verifyOnly?: boolean;
  reverify?: boolean;
  /** `provider/model`. */
  model?: string;
}

const subjectOf = ({ game, name }: Case): Subject => ({
  game: game.id,
  case: name,
  engine: game.engine,
  split: game.split,
});

/** Verifies first and checks afterwards, so that neither disturbs the other's timing. */
export function runAccuracy(folder: string, flags: AccuracyFlags): Promise<void> {
  const modelConfig = benchModel(flags.model);
  const other = readResults(flags.out)
    .filter(isTrial)
    .find(({ model }) => model?.name !== flags.model);
  if (other && !flags.verifyOnly)
    throw new Error(
      `${flags.out} has checks made with ${other.model?.name ?? "no model"}. Name another --out.`,
    );
  const cases = loadCorpus(folder, flags)
    .flatMap((game) => casesOf(game).map((name) => ({ game, name })))
    .filter(({ name }) => flags.cases?.includes(name) ?? true);
  return withBrowser(async (browser) => {
    const verifier = new Verifier(browser, join(folder, ".verified"), flags.reverify);
    const verified = await chooseCases(cases, verifier, flags);
    if (flags.verifyOnly) return;
    const checkAll = (): Promise<void> => checkCases(verified, browser, modelConfig, flags);
    await (flags.busy ? onBusyMachine(checkAll) : checkAll());
  });
}

function chooseCases(cases: Case[], verifier: Verifier, flags: AccuracyFlags): Promise<VerifiedCase[]> {
  const recorded = new Set(readResults(flags.out).map(caseKey));
  return balancedSample(
    cases,
    { size: flags.sample ?? cases.length, seed: flags.seed },
    async (candidate) => {
      const subject = subjectOf(candidate);
      const outcome = await verifier.verify(candidate).catch((error: Error) => {
        console.error(error.message);
        return "the plain player failed";
      });
      console.error(
        `${caseKey(subject)}: ${typeof outcome === "string" ? `dropped, ${outcome}` : "verified"}`,
      );
      if (typeof outcome !== "string") return outcome;
      if (!flags.verifyOnly && !recorded.has(caseKey(subject)))
        appendResult(flags.out, { ...subject, dropped: outcome });
      return null;
    },
  );
}

async function checkCases(
  cases: VerifiedCase[],
  browser: () => Promise<Browser>,
  modelConfig: ModelConfig | undefined,
  flags: AccuracyFlags,
): Promise<void> {
  const busy = flags.busy ?? false;
  const done = new Set(
    readResults(flags.out)
      .filter(isTrial)
      .filter((trial) => trial.busy === busy)
      .map((trial) => `${caseKey(trial)} ${trial.repeat}`),
  );
  const waiting = Array.from({ length: flags.repeats }, (_, index) => index + 1)
    .flatMap((repeat) => cases.map((verified) => ({ verified, repeat, subject: subjectOf(verified) })))
    .filter(({ subject, repeat }) => !done.has(`${caseKey(subject)} ${repeat}`));

  let finished = 0;
  await pLimit(flags.concurrency).map(waiting, async ({ verified, repeat, subject }) => {
    const { game, tampering, broken, expectedCodes, baselines } = verified;
    const evidence = join(flags.out, evidenceFolder({ ...subject, busy, repeat }));
    await rm(evidence, { recursive: true, force: true });
    const model = modelConfig && openOperatorModel(modelConfig);
    const report = await withGameServer(game, tampering, async ({ url }) =>
      runAgent(await browser(), url, evidence, { model, depth: flags.depth }),
    );
    const { verdict, confidence, method, findings, durationMs } = report;
    const truth = { broken, expectedCodes, baselines };
    appendResult(flags.out, {
      ...subject,
      repeat,
      busy,
      ...truth,
      ...outcomeOf(report),
      method,
      durationMs,
      model: model && { name: model.name, usage: usageOf(model.calls) },
    });
    const outcome = `${verdict} ${findings[0]?.code ?? ""} (${confidence}) in ${(durationMs / 1000).toFixed(1)} s`;
    console.error(`[${++finished}/${waiting.length}] ${caseKey(subject)}: ${outcome}`);
  });
}
