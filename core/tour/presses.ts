import { FRAME_MS, type Gesture, performed, type TimedInput, type Timeline } from "../input/gesture";

/** In frames: a key held for longer is not just pressed, and a longer gap is a step of its own. */
const HOLD = 20;
const WAIT = 90;

/** The inputs of one thing that a player does: a key from down to up, a click with its aim, a drag. */
export type Press = TimedInput[];

export function pressesIn({ inputs }: Timeline): Press[] {
  const presses: Press[] = [];
  const open = new Map<string, Press>();
  for (const input of inputs) {
    const device = "key" in input ? input.key : "pointer";
    const press = open.get(device) ?? [];
    const isHeld = press.some(({ type }) => type.endsWith("down"));
    // A move that is followed by another, with nothing pressed, aimed at nothing.
    const begins = press.length === 0 || (input.type === "pointermove" && !isHeld);
    const own = begins ? [] : press;
    if (begins) presses.push(own);
    own.push(input);
    if (input.type.endsWith("down") || input.type === "pointermove") open.set(device, own);
    else open.delete(device);
  }
  return presses;
}

export function timelineOf(presses: Press[], frames: number): Timeline {
  return { inputs: presses.flat().sort((a, b) => a.frame - b.frame), frames };
}

function seconds(frames: number): string {
  return `${Number(((frames * FRAME_MS) / 1000).toFixed(1))} s`;
}

function placeOf(input: TimedInput | undefined): string {
  return input && "x" in input ? `${input.x},${input.y}` : "";
}

function describePress(press: Press, names: Map<string, string>): string {
  const last = press.at(-1) as TimedInput;
  const down = press.find(({ type }) => type.endsWith("down"));
  const held = last.frame - (down ?? last).frame;
  if ("key" in last) {
    const key = last.key.replace(/^(Key|Digit)(?=.$)/, "");
    return held > HOLD ? `Hold ${key} ${seconds(held)}` : `Press ${key}`;
  }
  if (last.type === "wheel") return `Turn the wheel ${last.pixels > 0 ? "down" : "up"}`;
  if (last.type === "scroll") return "Scroll to the game";
  const [from, to] = [placeOf(down), placeOf(last)];
  if (!down) return `Move the mouse to ${to}`;
  if (from !== to) return `Drag from ${from} to ${to}`;
  return held > HOLD ? `Hold the pointer at ${to} for ${seconds(held)}` : (names.get(to) ?? `Click at ${to}`);
}

/** The timeline as a player would follow it. A click is named after the known gesture that it repeats. */
export function describeTimeline(timeline: Timeline, known: Gesture[] = []): string[] {
  const clicks = known.filter(({ kind }) => kind === "click");
  const names = new Map<string, string>();
  for (const gesture of clicks) {
    const place = placeOf(performed(gesture).inputs[0]);
    // One button may have several names in turn, such as Play and Pause.
    names.set(
      place,
      (names.get(place) ?? gesture.label) === gesture.label ? gesture.label : `Click at ${place}`,
    );
  }
  const steps: { words: string; times: number }[] = [];
  let busyUntil = 0;
  const waitUntil = (frame: number): void => {
    if (frame - busyUntil > WAIT) steps.push({ words: `Wait ${seconds(frame - busyUntil)}`, times: 1 });
  };
  for (const press of pressesIn(timeline)) {
    waitUntil(press[0]?.frame ?? 0);
    const words = describePress(press, names);
    const last = steps.at(-1);
    if (last?.words === words) last.times++;
    else steps.push({ words, times: 1 });
    busyUntil = Math.max(busyUntil, press.at(-1)?.frame ?? 0);
  }
  waitUntil(timeline.frames);
  return steps.map(({ words, times }) => (times > 1 ? `${words} ${times} times` : words));
}
