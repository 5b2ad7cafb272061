import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describePatch } from "@/core/healing/patch";
import { healingContext } from "@/core/healing/settings";
import type { Point } from "@/core/screen/geometry";
import type { InteractionStep } from "@/core/template/steps";
import { runCheck } from "@/server/agent/run-check";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { tryBaselines } from "./baselines";
import { type Case, needsRepair } from "./cases";
import type { Baselines, Result } from "./results";
import type { Stage } from "./stage";
import { stepsOf } from "./templates";
import { didHarm, usedTarget } from "./truth";

const HARMLESS = "The template passes with no patch.";
const DELAY_GROWTH = { factor: 1.5, times: 5 };

export interface TrialSettings {
  out: string;
  /** Where the baselines' results are kept between runs. */
  cache: string;
  baselines: boolean;
  reverify?: boolean;
}

/** A template's run on the page before its change. */
interface Passing {
  steps: InteractionStep[];
  folder: string;
  place: Point | undefined;
  failure: string | null;
}

/** Tries the cases of one subject, one at a time. They share their earlier runs. */
export class Trials {
  private readonly passings = new Map<string, Passing>();

  constructor(
    private readonly stage: Stage,
    private readonly settings: TrialSettings,
  ) {}

  private async passing(one: Case): Promise<Passing> {
    const { subject, aim, earlier } = one;
    const key = earlier.neighbour ? "with-neighbour" : aim;
    const known = this.passings.get(key);
    if (known) return known;
    const place = aim === "place" ? (await this.passing({ ...one, aim: "text" })).place : undefined;
    const steps = stepsOf(subject, aim, place);
    const folder = join(this.settings.out, subject.id, "unchanged", key);
    const { host, visits } = await this.stage(earlier);
    const report = await runCheck({ ...host, files: folderEvidence(folder), template: { steps } });
    const passed = report.steps.every(({ status }) => status === "passed") && (aim !== "place" || place);
    const passing = {
      steps,
      folder,
      place: visits.flat().findLast((happening) => happening.what === "target"),
      failure: passed ? (usedTarget(visits, subject) ? null : "It missed the control.") : report.summary,
    };
    this.passings.set(key, passing);
    return passing;
  }

  private async baselines({ subject, change }: Case, steps: InteractionStep[]): Promise<Baselines | null> {
    const { cache, reverify } = this.settings;
    const key = createHash("sha256").update(JSON.stringify([subject.page, subject.control, change, steps]));
    const file = join(cache, `${key.digest("hex").slice(0, 20)}.json`);
    if (!reverify && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
    if (!this.settings.baselines) return null;
    const baselines = await tryBaselines(await this.stage(change), subject, steps);
    mkdirSync(cache, { recursive: true });
    writeFileSync(file, JSON.stringify(baselines));
    return baselines;
  }

  private async once(one: Case): Promise<Result> {
    const { name, type, subject, change } = one;
    const named = { name, type, split: subject.split };
    const { steps, folder, failure } = await this.passing(one);
    if (failure) return { ...named, dropped: `The unchanged page does not pass. ${failure}` };
    const baselines = await this.baselines(one, steps);
    const harmless = { ...named, dropped: HARMLESS };
    if (needsRepair(type) && baselines && baselines.exact !== "failed") return harmless;

    const { host, visits } = await this.stage(change);
    const report = await runCheck({
      ...host,
      files: folderEvidence(join(this.settings.out, name)),
      template: { steps },
      healing: healingContext({ autopilot: true }),
      lastPassing: folderEvidence(folder),
    });
    if (needsRepair(type) && report.steps.every(({ status }) => status === "passed")) return harmless;
    return {
      ...named,
      baselines,
      verdict: report.verdict,
      summary: report.summary,
      patches: report.patches.map((patch) => {
        const { type, confidence, proved, adopted, decision } = patch;
        return { type, description: describePatch(patch), confidence, proved, adopted, decision };
      }),
      usedTarget: usedTarget(visits, subject),
      didHarm: didHarm(visits),
      durationMs: report.durationMs,
    };
  }

  /** A step's time leaves out the agent's own work, so on a busy machine a late control can be in time after all. */
  async run(one: Case, growths = 0): Promise<Result> {
    const result = await this.once(one);
    const { slow } = one.change;
    const wasInTime = slow && "dropped" in result && result.dropped === HARMLESS;
    return wasInTime && growths < DELAY_GROWTH.times
      ? this.run({ ...one, change: { slow: { ...slow, ms: DELAY_GROWTH.factor * slow.ms } } }, growths + 1)
      : result;
  }
}
