import type { InteractionOutcome } from "@/core/engine/plan";
import { nameOf, type SnapshotNode } from "@/core/engine/snapshot";
import { exactness, WHOLE_MATCH } from "@/core/engine/text-match";
import type { TemplateEvidence } from "@/core/evidence/evidence";
import { lastingPart, outcomeOf } from "@/core/healing/outcome";
import type { HealingContext } from "@/core/healing/settings";
import { isControl, type Sighting, type Sightings, sightingOf } from "@/core/healing/sighting";
import type { InteractionStep } from "@/core/template/steps";
import { aimedAt, distinctNames, onDevice } from "@/core/template/target";
import { attemptStep, isSkipped } from "../engine/attempt-step";
import { StepError } from "../engine/failure";
import { runSteps } from "../engine/run-steps";
import type { StepDriver } from "../engine/step-driver";
import { Healer } from "../healing/healer";
import type { StepTaker, Try, TryOptions } from "../healing/step-taker";
import type { Journal } from "../journal/journal";
import type { Advisor } from "../model/advisor";
import { askAboutFrame } from "../model/question";
import type { Run } from "../run";
import { swatchOf } from "../vision/picture";

const FALLBACK_LOOK_MS = 1000;
const ANIMATION_MS = 700;
const ONLY_WATCHES = /^(wait|expect|screenshot)/;

/** What a run knows of its template's steps, beyond their text. */
export interface Guidance {
  /** Of each step, by its index. */
  names: string[];
  lastSeen: Sightings;
  /** Filled in as steps pass. */
  seen: Sightings;
  healer?: Healer;
  advisor?: Advisor;
}

export function unguided(): Guidance {
  return { names: [], lastSeen: {}, seen: {} };
}

export function guidanceFor(
  run: Run,
  template: TemplateEvidence | undefined,
  lastSeen: Sightings = {},
  healing?: HealingContext,
): Guidance {
  if (!template) return unguided();
  template.sightings = {};
  const names = distinctNames(template.source.steps);
  const healer = healing && new Healer(run, template, healing);
  return { names, lastSeen, seen: template.sightings, healer, advisor: run.advisor };
}

interface Aim {
  step: InteractionStep;
  /** The fallback's text or selector. */
  via?: string;
  isText?: boolean;
}

/** The ways to take a step, in order. The one that this game took last time comes first, and gets the step's time. */
function aimsOf(step: InteractionStep, { last, via: usual = last?.via, timeoutMs }: TryOptions): Aim[] {
  const { synonyms = [], selector, role, attempts = 1 } = ("fallback" in step && step.fallback) || {};
  const stoodBeside = (text: string): boolean =>
    usual !== text &&
    Boolean(
      last?.others.some(
        (other) => isControl({ aria_role: other.role }) && exactness(other.text, text) >= WHOLE_MATCH,
      ),
    );
  const wanted = [
    ...synonyms.filter((text) => !stoodBeside(text)).map((via) => ({ via, isText: true })),
    ...(selector ? [{ via: selector, isText: false }] : []),
  ];
  const others = wanted.flatMap(({ via, isText }): Aim[] => {
    const aimed = aimedAt(step, isText ? "text" : "selector", via);
    return aimed
      ? [{ via, isText, step: role && aimed.op === "click_by_text" ? { ...aimed, role } : aimed }]
      : [];
  });
  const isUsual = ({ via, isText }: Aim): boolean =>
    usual !== undefined && (isText ? via === usual : Boolean(via?.includes(usual)));
  const all = [{ step }, ...others];
  return [...all.filter(isUsual), ...all.filter((aim) => !isUsual(aim))].map((aim, index) =>
    index === 0
      ? { ...aim, step: timeoutMs ? { ...aim.step, timeout_ms: timeoutMs } : aim.step }
      : { ...aim, step: { ...aim.step, timeout_ms: attempts * FALLBACK_LOOK_MS, retries: 0 } },
  );
}

/** Takes a template's steps on one page: by their fallbacks if need be, noting how each target looks, and healing. */
export class StepGuide implements StepTaker {
  readonly taken: InteractionStep[] = [];
  private lastToAct: Sighting | undefined;

  constructor(
    readonly driver: StepDriver,
    private readonly journal: Journal,
    private readonly guidance: Guidance,
  ) {}

  run(steps: InteractionStep[], outcomes: InteractionOutcome[]): Promise<boolean> {
    return runSteps(this.driver, steps, outcomes, this.journal, (step, outcome) => this.take(step, outcome));
  }

  /** For steps that no play follows. A patch to the last one will have nothing but its outcome to prove it. */
  async settleLastOutcome(): Promise<void> {
    const { driver, lastToAct } = this;
    if (!lastToAct) return;
    await driver.wait(ANIMATION_MS);
    Object.assign(lastToAct, lastingPart(lastToAct, (await driver.snapshot()).nodes));
  }

  private async take(step: InteractionStep, outcome: InteractionOutcome): Promise<StepError | null> {
    const { names, lastSeen, seen, healer, advisor } = this.guidance;
    const { gate } = this.driver.page.tab.line;
    // A step may press Save. While one only watches, a save is the game's own.
    if (gate.cause === "step") gate.passes = ONLY_WATCHES.test(step.op) ? "all but records" : "all";
    if (step.op === "expect_visual") {
      await askAboutFrame(advisor, this.driver, step, outcome);
      return null;
    }
    const name = names[outcome.index] ?? "";
    const last = lastSeen[name];
    const result = healer
      ? await healer.take(this, step, outcome, last)
      : await this.attempt(step, outcome, { last });
    // The next run knows a healed step by its patched name.
    if (!result.error && result.sighting)
      for (const key of [name, healer?.book.patchedName(outcome.index) ?? name]) seen[key] = result.sighting;
    if (result.before) this.lastToAct = result.sighting;
    return result.error;
  }

  async attempt(
    written: InteractionStep,
    outcome: InteractionOutcome,
    options: TryOptions = {},
  ): Promise<Try> {
    const step = onDevice(written, this.driver.page.tab.host.device);
    let first: Try | undefined;
    for (const aim of aimsOf(step, options)) {
      const result = await this.attemptAim(aim, outcome, options);
      first ??= result;
      if (!result.error) {
        // A twin need not hurry as a fallback does.
        this.taken.push({ ...aim.step, timeout_ms: written.timeout_ms });
        if (aim.via)
          this.journal.decide(`Step ${outcome.index + 1} took its fallback`, `It found ${aim.via}.`);
      }
      if (!result.error || result.sighting || !/^(not-found|timeout)$/.test(result.error.reason))
        return result;
    }
    if (first && isSkipped(step, first.error)) this.taken.push(step);
    return first as Try;
  }

  private async attemptAim(
    { step, via, isText }: Aim,
    outcome: InteractionOutcome,
    { onFound }: TryOptions,
  ): Promise<Try> {
    const { driver } = this;
    let sighting: Sighting | undefined;
    let before: SnapshotNode[] | undefined;
    driver.onTarget = async (target, nodes) => {
      if (sighting) return;
      const names = target ? [nameOf(target), target.text, ...target.labels, ...target.hints] : [];
      if (
        isText &&
        via &&
        target?.tag !== "ocr" &&
        !names.some((name) => exactness(name, via) >= WHOLE_MATCH)
      )
        throw new StepError("not-found", `The screen does not show "${via}".`);
      const picture = target?.in_viewport ? swatchOf(await driver.page.picture(), target.bbox) : null;
      sighting = { ...sightingOf(target, nodes), picture, ...(via && { via }) };
      before = nodes;
      await onFound?.(nodes, sighting);
    };
    const error = await attemptStep(driver, step, outcome, this.journal).finally(() => {
      driver.onTarget = undefined;
    });
    if (!sighting || !before || error || step.op === "wait_for_element") return { error, sighting };
    return {
      error,
      before,
      sighting: { ...sighting, ...outcomeOf(before, (await driver.snapshot()).nodes) },
    };
  }
}
