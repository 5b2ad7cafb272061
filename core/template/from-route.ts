import type { Evidence } from "../evidence/evidence";
import { takenTemplate } from "../healing/proof";
import { FRAME_MS, type Gesture, performed, type TimedInput } from "../input/gesture";
import { hasVariable } from "./fields";
import type { InteractionStep } from "./steps";
import type { Template } from "./template";

/** A press at a bare place cannot tell when its screen has come, so it waits as long as the run did, within these. */
const PAUSE_MS = { least: 1000, most: 10_000 };
/** What a click is called when its button has no words. */
const UNNAMED = /^(-?\d+,-?\d+|Start button)$/;

function stepsOfInputs(inputs: TimedInput[]): InteractionStep[] {
  return inputs.flatMap((input, index): InteractionStep[] => {
    const end = inputs.slice(index).find(({ type }) => type === input.type.replace("down", "up"));
    if (input.type === "keydown" && end)
      return [
        {
          op: "press",
          key: input.key,
          hold_ms: Math.max(1, Math.round((end.frame - input.frame) * FRAME_MS)),
        },
      ];
    if (input.type !== "pointerdown" || !end || !("x" in end)) return [];
    const [from, to] = [`at:${input.x},${input.y}`, `at:${end.x},${end.y}`];
    return [from === to ? { op: "click", target: from } : { op: "drag", from, to }];
  });
}

function stepsOf(gesture: Gesture, pauseMs: number): InteractionStep[] {
  const isNamed = gesture.label.startsWith('Click "') && !UNNAMED.test(gesture.input);
  if (gesture.kind === "click" && isNamed && !hasVariable(gesture.input))
    return [{ op: "click_by_text", text: gesture.input, timeout_ms: 30_000 }];
  const ms = Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, Math.round(pauseMs / 100) * 100));
  return [{ op: "wait", ms }, ...stepsOfInputs(performed(gesture).inputs)];
}

/** The way into play that a run found, after its own template's steps if it had one. Null if it found none. */
export function templateOfRun({ session, template }: Evidence, name: string): Template | null {
  if (!session?.search.proved) return null;
  const { moves = [] } = session.route;
  const found = moves.flatMap(({ gesture, frame }, index) =>
    stepsOf(gesture, (frame - (moves[index - 1]?.frame ?? 0)) * FRAME_MS),
  );
  const given = (template && takenTemplate(template).steps) ?? [{ op: "play" }];
  const steps = given.flatMap((step) => (step.op === "play" ? [...found, step] : [step]));
  return { ...template?.source, name, steps };
}
