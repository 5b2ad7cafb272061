import { FRAME_MS } from "@/core/input/gesture";
import { activity } from "./activity";
import { runningAnimations, stepAnimations } from "./animations";
import type { Advance, Look, Outlook } from "./api";
import { hashCanvases, lookForInk } from "./canvas-pixels";
import { runFrame } from "./clock";
import { liveShadowRoots } from "./dom";
import { setFramesToLook, undrawnFrames } from "./draw-skipping";
import { listenToDraws, takeDrawHash } from "./draw-stream";
import { mix } from "./hash";
import { restoreScroll } from "./key-scrolling";
import { native } from "./native";
import { drawsInWorker } from "./offscreen";
import { expectTask, settle } from "./pending";
import { showsWebgl } from "./webgl";
import { stepWorkers } from "./workers";

/** Control goes back to the agent this often, so that it can tell slow from hung. */
const SLICE_MS = 250;
/** The browser makes these up, so no two pages have the same. */
const BLOB_ADDRESS = /blob:[^"'\s)]+/g;
const WORKER_FRAME_MS = 5000;

function fingerprint(look: Look): number | null {
  const [pixels, calls] = look === "calls" ? [hashCanvases(false), takeDrawHash()] : [hashCanvases(), 0];
  if (pixels === null || calls === null || drawsInWorker()) return null;
  let hash = mix(pixels, calls);
  for (const markup of [
    document.documentElement?.outerHTML ?? "",
    ...liveShadowRoots().map((root) => root.innerHTML),
  ]) {
    const text = markup.replace(BLOB_ADDRESS, "");
    for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  }
  const scripted = runningAnimations().filter((animation) => animation.constructor === Animation);
  return mix(hash, scripted.length);
}

async function step(isLookedAt = false): Promise<void> {
  activity.frame++;
  const ran = await runFrame();
  if (stepWorkers(isLookedAt && drawsInWorker()) || ran) activity.looped.note();
  stepAnimations();
}

export async function advance(frames: number, { look, framesAfter, mustDraw }: Outlook): Promise<Advance> {
  const deadline = native.now() + SLICE_MS;
  expectTask();
  listenToDraws(look === "calls");
  for (let framesDone = 0; framesDone < frames; framesDone++) {
    const waitingFor = await settle(deadline);
    if (waitingFor || (framesDone > 0 && native.now() > deadline))
      return { framesDone, waitingFor, fingerprint: null, undrawn: [], usesWebgl: false };
    const framesToLook = look === "none" ? Number.POSITIVE_INFINITY : frames - framesDone - 1 + framesAfter;
    const next = activity.frame + 1;
    const isDrawn = mustDraw.some(([first, last]) => next >= first && next <= last);
    setFramesToLook(isDrawn ? 0 : framesToLook, look === "calls" && !isDrawn);
    await step(framesToLook === 0);
    setFramesToLook(0);
  }
  // A worker's frame has only been started.
  if (drawsInWorker()) await settle(native.now() + WORKER_FRAME_MS);
  return finish(frames, framesAfter === 0 ? look : "none");
}

export function finish(framesDone: number, look: Look): Advance {
  restoreScroll();
  if (look === "picture") lookForInk();
  return {
    framesDone,
    waitingFor: null,
    fingerprint: look === "fingerprint" || look === "calls" ? fingerprint(look) : null,
    undrawn: look === "none" || look === "calls" ? [] : undrawnFrames(),
    usesWebgl: showsWebgl(),
  };
}

/** With `drive`, each of the display's frames runs one of the game's. */
export async function measureFrames(durationMs: number, drive: boolean): Promise<number[]> {
  const gaps: number[] = [];
  const start = native.now();
  let last: number | null = null;
  while (native.now() - start < durationMs) {
    const stamp = await new native.Promise<number | null>((resolve) => {
      // The callback's own time stamp belongs to the timeline that the agent has stopped.
      native.requestAnimationFrame(() => resolve(native.now()));
      native.setTimeout(() => resolve(null), 60 * FRAME_MS);
    });
    if (drive) await step();
    if (stamp !== null && last !== null) gaps.push(stamp - last);
    last = stamp;
  }
  return gaps;
}
