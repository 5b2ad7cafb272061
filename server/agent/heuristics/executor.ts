import {
  click,
  drag,
  framesIn,
  type Gesture,
  isDirection,
  movePointer,
  pressKey,
  repeated,
  turnWheel,
} from "@/core/input/gesture";
import { isEnough, type Proof } from "@/core/map/ledger";
import type { Outcome } from "@/core/map/trial-log";
import type { Box, Point } from "@/core/screen/geometry";
import { messageOf } from "../interruptions";
import type { Heuristic, HeuristicAction, HeuristicResult } from "./heuristic";
import { resolveTarget } from "./targets";

/** The game, as a heuristic needs it. */
export interface Stage {
  readonly surface: Box;
  /** The run cannot go on: its time is up, or its page is gone. */
  readonly interrupted: boolean;
  locate(selector: string): Promise<Box[]>;
  attempt(gesture: Gesture, reasoning: string): Promise<Outcome>;
  wait(frames: number): Promise<void>;
  screenshot(label: string): Promise<void>;
  proof(): Proof;
}

const REPEAT_REASON = "It had an effect; a control has one every time";

type InputAction = Exclude<HeuristicAction, { type: "wait" | "screenshot" }>;

async function gestureFor(action: InputAction, stage: Stage): Promise<Gesture> {
  const point = (target: string, nth?: number): Promise<Point> =>
    resolveTarget(target, stage.surface, (selector) => stage.locate(selector), nth);
  if (action.type === "keyboard")
    return pressKey(action.key, action.holdMs ? framesIn(action.holdMs) : undefined);
  if (action.type === "click") return click(await point(action.target, action.nth));
  if (action.type === "wheel") return turnWheel(await point(action.target), "down");
  return (action.type === "drag" ? drag : movePointer)(await point(action.from), await point(action.to));
}

/** One run of one heuristic. */
class Execution {
  readonly actions: HeuristicResult["actions"] = [];
  readonly responding: Gesture[] = [];
  private advanced = false;

  constructor(
    private readonly name: string,
    private readonly stage: Stage,
  ) {}

  /** After a step to another screen, the rest of the heuristic no longer applies. */
  get isOver(): boolean {
    return this.advanced || this.stage.interrupted;
  }

  /** One failed action does not stop the rest. */
  async guarded(action: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.actions.push({ action, outcome: "failed", error: messageOf(error) });
    }
  }

  async attempt(gesture: Gesture, reasoning: string): Promise<Outcome> {
    const outcome = await this.stage.attempt(gesture, reasoning);
    this.actions.push({ action: gesture.label, outcome });
    this.advanced ||= outcome === "advanced";
    return outcome;
  }

  /** A one-button game ends within a second if its button is left alone, so that is repeated at once. */
  async followUp(gesture: Gesture): Promise<void> {
    this.responding.push(gesture);
    if (isDirection(gesture) || gesture.kind === "move" || gesture.kind === "drag") return;
    for (let repeats = 0; repeats < 2 && !isEnough(this.stage.proof()); repeats++) {
      if ((await this.attempt(gesture, REPEAT_REASON)) !== "control") return;
    }
  }

  async perform(action: HeuristicAction): Promise<void> {
    if (action.type === "wait" || action.type === "screenshot") {
      await (action.type === "wait"
        ? this.stage.wait(framesIn(action.ms))
        : this.stage.screenshot(action.label));
      this.actions.push({ action: action.type, outcome: "done" });
    } else {
      const gesture = await gestureFor(action, this.stage);
      const outcome = await this.attempt(gesture, `Part of the ${this.name} heuristic`);
      if (outcome === "control") await this.followUp(gesture);
      if (outcome === "skipped") return;
    }
    if (action.delayMs) await this.stage.wait(framesIn(action.delayMs));
  }
}

/** Repeats the gestures that had an effect, until play is proved or the rounds run out. */
async function repeatResponding(run: Execution, stage: Stage, pausesMs: number[]): Promise<void> {
  for (const [round, pauseMs] of pausesMs.entries()) {
    for (const gesture of run.responding) {
      if (run.isOver || isEnough(stage.proof())) return;
      await run.guarded(gesture.label, async () => {
        if (pauseMs > 0) await stage.wait(framesIn(pauseMs));
        await run.attempt(repeated(gesture, round), REPEAT_REASON);
      });
    }
  }
}

/** Runs a heuristic's actions, then its evaluation. Never throws. */
export async function executeHeuristic(
  heuristic: Heuristic,
  stage: Stage,
  /** Gestures to try before the heuristic's own actions. */
  first: Gesture[] = [],
): Promise<HeuristicResult> {
  const run = new Execution(heuristic.name, stage);
  const { repeatAfterMs, thorough } = heuristic.evaluate;
  const isDone = (): boolean => run.isOver || (!thorough && isEnough(stage.proof()));
  for (const gesture of first) {
    // The gestures were chosen for a screen that an effect may have changed.
    if (isDone() || (!thorough && run.responding.length > 0)) break;
    await run.guarded(gesture.label, async () => {
      if ((await run.attempt(gesture, `One of the ${heuristic.name}`)) !== "control") return;
      if (thorough) run.responding.push(gesture);
      else await run.followUp(gesture);
    });
  }
  for (const action of heuristic.actions) {
    if (isDone()) break;
    await run.guarded(action.type, () => run.perform(action));
  }
  await repeatResponding(run, stage, repeatAfterMs);
  const proof = stage.proof();
  return {
    success: isEnough(proof),
    confidence: proof.confidence,
    reasoning: proof.reasoning,
    actions: run.actions,
  };
}
