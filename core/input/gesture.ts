import type { ControlKind } from "../evidence/report";
import type { Point } from "../screen/geometry";

/** Game time is counted in frames of this length. */
export const FRAME_MS = 1000 / 60;

export function framesIn(ms: number): number {
  return Math.round(ms / FRAME_MS);
}

export type TimedInput = { frame: number } & (
  | { type: "keydown" | "keyup"; key: string }
  | ({ type: "pointermove" | "pointerdown" | "pointerup" | "scroll"; isSecondFinger?: true } & Point)
  | ({ type: "wheel"; pixels: number } & Point)
);

/** Inputs in frame order, over a stretch of game time. With a seed, it is a whole replay. */
export interface Timeline {
  inputs: TimedInput[];
  frames: number;
}

/** One thing a player does, as inputs timed from its own start. */
export interface Gesture extends Timeline {
  kind: ControlKind;
  /** Names the control: a key, or where the pointer goes. */
  input: string;
  label: string;
  /** Done with and without the gesture alike, so that hover and focus effects cancel out. */
  aim?: Timeline;
}

export function idle(frames: number): Timeline {
  return { inputs: [], frames };
}

export function concat(...parts: Timeline[]): Timeline {
  const whole: Timeline = idle(0);
  for (const part of parts) {
    for (const input of part.inputs) whole.inputs.push({ ...input, frame: input.frame + whole.frames });
    whole.frames += part.frames;
  }
  return whole;
}

/** The part from one frame up to another, timed from its own start. */
export function slice(timeline: Timeline, from: number, to: number): Timeline {
  return {
    inputs: timeline.inputs
      .filter((input) => input.frame >= from && input.frame < to)
      .map((input) => ({ ...input, frame: input.frame - from })),
    frames: to - from,
  };
}

/** The timeline's start, up to the last moment before this frame at which nothing is held down. */
export function upTo(timeline: Timeline, frame: number): Timeline {
  let [held, heldSince] = [0, frame];
  for (const input of slice(timeline, 0, frame).inputs) {
    if (input.type.endsWith("down") && held++ === 0) heldSince = input.frame;
    if (input.type.endsWith("up")) held--;
  }
  return slice(timeline, 0, held > 0 ? heldSince : frame);
}

/** The timeline's start, up to the first moment from this frame on at which nothing is held down. */
export function through(timeline: Timeline, frame: number): Timeline {
  let [held, end] = [0, frame];
  for (const input of timeline.inputs) {
    if (held === 0 && input.frame >= end) break;
    if (input.type.endsWith("down")) held++;
    if (input.type.endsWith("up")) held--;
    end = Math.max(end, input.frame + 1);
  }
  return slice(timeline, 0, end);
}

/** The timeline with each pause cut to a length that is worth sitting through in real time. */
export function withShortPauses({ inputs, frames }: Timeline, maxFrames: number): Timeline {
  let cut = 0;
  let last = 0;
  const shortened = (frame: number): number => {
    cut += Math.max(0, frame - last - maxFrames);
    last = frame;
    return frame - cut;
  };
  return {
    inputs: inputs.map((input) => ({ ...input, frame: shortened(input.frame) })),
    frames: shortened(frames),
  };
}

/** The gesture with its aim, as a player does it. */
export function performed(gesture: Gesture): Timeline {
  return gesture.aim ? concat(gesture.aim, gesture) : concat(gesture);
}

export function controlId({ kind, input }: { kind: ControlKind; input: string }): string {
  return `${kind}:${input}`;
}

export function distinctControls(gestures: Gesture[]): Gesture[] {
  return gestures.filter(
    (gesture, index) => gestures.findIndex((other) => controlId(other) === controlId(gesture)) === index,
  );
}

export function pressKey(key: string, holdFrames = 12): Gesture {
  return {
    kind: "key",
    input: key,
    label: `Press ${key.replace(/^(Key|Digit)(?=.$)/, "")}`,
    inputs: [
      { frame: 0, type: "keydown", key },
      { frame: holdFrames, type: "keyup", key },
    ],
    frames: holdFrames + 1,
  };
}

export function pressTogether(keys: string[], holdFrames = 12): Gesture {
  const presses = keys.map((key) => pressKey(key, holdFrames));
  return {
    kind: "key",
    input: keys.join("+"),
    label: `Press ${presses.map(({ label }) => label.replace("Press ", "")).join(" and ")}`,
    inputs: presses.flatMap(({ inputs }) => inputs).sort((a, b) => a.frame - b.frame),
    frames: holdFrames + 1,
  };
}

/** Types a line and presses Enter, after a click on the field if there is one. */
export function typeLine(text: string, field?: Point): Gesture {
  return {
    ...concat(...[...text, "Enter"].map((key) => pressKey(key, 1))),
    kind: "key",
    input: "Typed text",
    label: `Type "${text}" and press Enter`,
    ...(field && { aim: performed(click(field)) }),
  };
}

function place({ x, y }: Point): string {
  return `${x},${y}`;
}

function aimAt(point: Point): Timeline {
  return { inputs: [{ frame: 0, type: "pointermove", ...point }], frames: 2 };
}

export function click(point: Point, name?: string): Gesture {
  return {
    kind: "click",
    input: name ?? place(point),
    label: name ? `Click "${name}"` : `Click at ${place(point)}`,
    aim: aimAt(point),
    inputs: [
      { frame: 0, type: "pointerdown", ...point },
      { frame: 3, type: "pointerup", ...point },
    ],
    frames: 4,
  };
}

export function holdPointer(point: Point, frames: number): Gesture {
  return {
    ...click(point),
    label: "Hold the pointer down",
    inputs: [
      { frame: 0, type: "pointerdown", ...point },
      { frame: frames, type: "pointerup", ...point },
    ],
    frames: frames + 1,
  };
}

const WHEEL_NOTCH = 120;
const DRAG_STEPS = 3;

export function drag(from: Point, to: Point): Gesture {
  const path = Array.from({ length: DRAG_STEPS }, (_, index): TimedInput => {
    const share = (index + 1) / DRAG_STEPS;
    return {
      frame: 2 * (index + 1),
      type: "pointermove",
      x: Math.round(from.x + (to.x - from.x) * share),
      y: Math.round(from.y + (to.y - from.y) * share),
    };
  });
  const release = 2 * DRAG_STEPS + 3;
  return {
    kind: "drag",
    input: `${place(from)} to ${place(to)}`,
    label: `Drag from ${place(from)} to ${place(to)}`,
    aim: aimAt(from),
    inputs: [
      { frame: 0, type: "pointerdown", ...from },
      ...path,
      { frame: release, type: "pointerup", ...to },
    ],
    frames: release + 1,
  };
}

/** A second finger pushes a stick and stays there, so that the first is free for a button. */
export function holdStick(from: Point, to: Point): Timeline {
  const { inputs, frames } = drag(from, to);
  return { inputs: inputs.slice(0, -1).map((input) => ({ ...input, isSecondFinger: true })), frames };
}

export function movePointer(from: Point, to: Point): Gesture {
  return {
    kind: "move",
    input: "Mouse",
    label: `Move the mouse to ${place(to)}`,
    aim: aimAt(from),
    inputs: [{ frame: 0, type: "pointermove", ...to }],
    frames: 4,
  };
}

/** Two notches, since a game may round one away. */
export function turnWheel(point: Point, way: "down" | "up"): Gesture {
  const pixels = way === "down" ? WHEEL_NOTCH : -WHEEL_NOTCH;
  return {
    kind: "wheel",
    input: way,
    label: `Turn the wheel ${way}`,
    aim: aimAt(point),
    inputs: [0, 4].map((frame) => ({ frame, type: "wheel", pixels, ...point })),
    frames: 6,
  };
}

export function scrollTo(point: Point): Timeline {
  return { inputs: [{ frame: 0, type: "scroll", ...point }], frames: 2 };
}

/** Every place where the gesture presses the pointer down. */
export function pressedPoints(gesture: Gesture): Point[] {
  return performed(gesture).inputs.flatMap((input) =>
    input.type === "pointerdown" ? [{ x: input.x, y: input.y }] : [],
  );
}

const OPPOSITE_KEYS = [
  ["ArrowLeft", "ArrowRight"],
  ["ArrowUp", "ArrowDown"],
  ["KeyA", "KeyD"],
  ["KeyW", "KeyS"],
] as const;

export function isDirection({ kind, input }: Gesture): boolean {
  return kind === "key" && OPPOSITE_KEYS.some((pair) => pair.some((key) => key === input));
}

/** The gesture that undoes this one, so that repeats do not end against a wall; else itself. */
export function opposite(gesture: Gesture): Gesture {
  const [from] = gesture.aim?.inputs ?? [];
  const to = gesture.inputs.at(-1);
  if ((gesture.kind === "move" || gesture.kind === "drag") && from && to && "x" in from && "x" in to) {
    const reverse = gesture.kind === "move" ? movePointer : drag;
    return reverse({ x: to.x, y: to.y }, { x: from.x, y: from.y });
  }
  if (to?.type === "wheel") return turnWheel({ x: to.x, y: to.y }, to.pixels > 0 ? "up" : "down");
  const pair = OPPOSITE_KEYS.find((keys) => keys.some((key) => key === gesture.input));
  return pair ? pressKey(pair[0] === gesture.input ? pair[1] : pair[0]) : gesture;
}

/** A hover effect shows only where the pointer crosses an edge, so a move is repeated somewhere else. */
export function repeated(gesture: Gesture, round: number): Gesture {
  const [from, to] = [gesture.aim?.inputs[0], gesture.inputs[0]];
  if (gesture.kind !== "move" || !from || !to || !("x" in from) || !("x" in to)) return gesture;
  const shifted = ({ x, y }: Point): Point => ({ x: x + 47 * (round + 1), y: y - 31 * (round + 1) });
  return movePointer(shifted(from), shifted(to));
}

/** What the idle twin does meanwhile: the same path of the pointer, with nothing pressed. */
export function withoutPresses(gesture: Gesture): Timeline {
  const inputs = gesture.kind === "move" ? [] : gesture.inputs.filter(({ type }) => type === "pointermove");
  return { inputs, frames: gesture.frames };
}

/** Several gestures as one, so that a single comparison can rule them all out. */
export function burst(gestures: Gesture[], label: string): Gesture {
  const parts = gestures.map((gesture) => concat(performed(gesture), idle(2)));
  return { ...concat(...parts), kind: gestures[0]?.kind ?? "key", input: label, label };
}
