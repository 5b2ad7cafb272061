import { BROWSER_SAYS } from "../../evidence/browser-wording";
import type { Evidence } from "../../evidence/evidence";
import { isDeath } from "../../tour/tour-evidence";
import { cannotRestart, describeResource, errorsOf, fileName, hasDied } from "../audit";
import { faultBehind } from "../tour";
import { type CauseFinder, complaints, thrown } from "./cause";

/** At 144 Hz, a game that is this much nearer to "as many frames" than to "as much time" counts its frames. */
const FRAME_COUNTING = 0.35;
const MIN_MOTION_PIXELS = 60;
const LEAK_BYTES = 150e6;
const DYING_HEAP_BYTES = 400e6;

/** The same game plays without this condition, so the condition is why it does not. */
function isOnlyUnder({ circumstances, probes }: Evidence, condition: string): boolean {
  return circumstances?.condition === condition && probes?.control?.plays === true;
}

export function isStuckAfterAd(evidence: Evidence): boolean {
  const { session, probes } = evidence;
  // An error that stops the game is the cause, though a break comes at the same time.
  if (session?.play?.responsive !== false || session.fatalError) return false;
  return (
    Boolean(session.adBreakInPlay) || (isOnlyUnder(evidence, "adblock") && probes?.control?.restarts === true)
  );
}

const stuckAfterAd: CauseFinder = (evidence) =>
  isStuckAfterAd(evidence)
    ? {
        code: "stuck-after-ad",
        message: `${cannotRestart(evidence) ? "A restart" : "Play"} waits on an ad break, and never goes on.`,
        fix: "Resume when the break ends, when it fails, and when the SDK is missing.",
        explains: true,
        noticed: true,
      }
    : null;

const adBlocked: CauseFinder = (evidence) => {
  const blocked = evidence.resources.filter(({ state }) => state === "blocked");
  if (!isOnlyUnder(evidence, "adblock") || blocked.length === 0) return null;
  return {
    code: "ad-blocked",
    message: "With an ad blocker, the game waits for an ad SDK that never comes.",
    fix: "Start play when the SDK fails to load too, and give its callback a time-out.",
    details: blocked.map(describeResource),
    explains: true,
    decisive: true,
  };
};

const storageDenied: CauseFinder = (evidence) => {
  const details = thrown(evidence, /SecurityError.*(Storage|IDBFactory|indexedDB|'caches'|'cookie')/);
  if (details.length === 0 && !isOnlyUnder(evidence, "no-storage")) return null;
  return {
    code: "storage-denied",
    message: "The game fails when the browser denies it storage.",
    fix: "Put each use of localStorage and IndexedDB in try and catch, and play on without saving.",
    details,
    explains: true,
    decisive: true,
  };
};

const focusLost: CauseFinder = ({ probes, session }) => {
  const fix = "Call window.focus() on pointerdown, or do not call preventDefault on mousedown.";
  if (session?.search.lacksFocus) {
    const message = "The game's frame never gets the focus, not even by a click, so no key reaches it.";
    return { code: "focus-lost", message, fix, explains: true, decisive: true };
  }
  if (!probes?.refocus?.before || probes.refocus.after) return null;
  return {
    code: "focus-lost",
    message: "After a click outside the game, a click on it does not bring the keys back.",
    fix,
    explains: false,
    noticed: true,
    stops: session?.controls.every(({ kind }) => kind === "key"),
  };
};

const touchDead: CauseFinder = ({ device, probes, session, circumstances }) => {
  const isOnlyTouch =
    device === "mobile" && (circumstances?.condition ?? "touch") === "touch" && probes?.control?.plays;
  if (!isOnlyTouch || !session?.search.exhausted || session.fatalError || session.loop === "stopped")
    return null;
  return {
    code: "touch-dead",
    message: "The game plays with a mouse or keys, and not by touch.",
    fix: "Listen for pointer events in place of mouse events, and offer controls on the screen for the keys.",
    explains: true,
    decisive: true,
  };
};

const staleBuild: CauseFinder = ({ probes }) => {
  const { stale, errors = [], picture } = probes?.returning ?? {};
  const fails = errors.length > 0 && Boolean(stale?.first.length);
  const files = fails ? stale?.first : stale?.next;
  if (!files?.[0]) return null;
  return {
    code: "stale-build",
    message: fails
      ? `A service worker mixes the old ${fileName(files[0])} into the new build, which then throws.`
      : `A service worker keeps giving the old ${fileName(files[0])} after the update.`,
    fix: "Change the service worker and its cache's name with each build, or ask the network first.",
    details: [...files, ...errors],
    pictures: picture ? [picture] : [],
    explains: false,
    noticed: true,
    stops: fails && Boolean(stale?.next.length),
  };
};

const saveBroken: CauseFinder = (evidence) => {
  const { returning, control } = evidence.probes ?? {};
  if (!returning?.saved || !isOnlyUnder(evidence, "returning")) return null;
  const details = errorsOf(evidence)
    .map(({ message }) => message)
    .filter((message) => !control?.errors.includes(message));
  return {
    code: "save-broken",
    message: `The game fails on what ${returning.upgraded ? "the old build" : "an earlier visit"} saved.`,
    fix: "Give each field a default when a save is read, and start afresh if it cannot be used.",
    details,
    explains: true,
    decisive: details.length > 0,
  };
};

const saveLost: CauseFinder = ({ probes }) =>
  probes?.returning?.lostKeys.length
    ? {
        code: "save-lost",
        message: "The new build looks for its save under another name, so players lose their progress.",
        fix: "Use a fixed name for the save, with no path or version in it, and read the old name once.",
        details: probes.returning.lostKeys,
        explains: false,
        noticed: true,
      }
    : null;

const refreshDependent: CauseFinder = ({ probes }) => {
  const { sameTime = 0, sameFrames = 0, pictures } = probes?.refresh ?? {};
  if (sameTime < MIN_MOTION_PIXELS || sameFrames > FRAME_COUNTING * sameTime) return null;
  return {
    code: "refresh-dependent",
    message: "At 144 Hz the game runs 2.4 times as fast.",
    fix: "Move things by the time since the last frame, or take fixed steps from a clock.",
    details: [
      `${sameTime} pixels differ from 60 Hz after as much time, and ${sameFrames} after as many frames`,
    ],
    pictures,
    explains: false,
    noticed: true,
  };
};

const inputOffset: CauseFinder = ({ probes }) =>
  probes?.offset
    ? {
        code: "input-offset",
        message: `A click on "${probes.offset.label}" misses it: the game takes the window's corner for its canvas's.`,
        fix: "Subtract the canvas's getBoundingClientRect() from clientX and clientY, or use offsetX and offsetY.",
        details: [`Clicks are off by ${probes.offset.x}, ${probes.offset.y} pixels`],
        explains: true,
        decisive: true,
        noticed: true,
      }
    : null;

const noAudio: CauseFinder = ({ session }) =>
  session?.health.silenced
    ? {
        code: "no-audio",
        message: "The game stays silent: its audio context is never resumed.",
        fix: "Call resume() on the AudioContext at the first click or key.",
        explains: false,
        noticed: true,
      }
    : null;

const partlyBlank: CauseFinder = ({ session }) =>
  session?.scoreOnly && !session.gameOver
    ? {
        code: "partly-blank",
        message: "The score runs, and the field around it stays blank.",
        fix: "Check the camera, the layers' order and the textures: only text reaches the screen.",
        explains: session.loop === "running",
        noticed: true,
      }
    : null;

/** Healthy games carry shaders that fail and are never used, so it counts only if one is used, or nothing ever moves on the canvas. */
const shaderFailed: CauseFinder = (evidence) => {
  const errors = complaints(evidence, BROWSER_SAYS.shaderIsWrong);
  if (errors.length === 0) return null;
  const isUsed = complaints(evidence, BROWSER_SAYS.programIsInvalid).length > 0;
  const { session } = evidence;
  const isStill =
    session?.clock === "virtual" && session.loop === "running" && session.health.canvasHasChanged === false;
  if (!isUsed && !isStill) return null;
  return {
    code: "shader-failed",
    message: "A shader does not compile, so what it should draw is missing.",
    fix: "Correct the shader at the line that its log names. GLSL ES is stricter than a desktop's compiler.",
    details: errors,
    explains: !session?.search.proved,
    decisive: true,
    isEvident: isStill,
    noticed: true,
  };
};

const outOfMemory: CauseFinder = (evidence) => {
  const { session, load, performance } = evidence;
  const health = (session ?? load)?.health;
  const peakHeapBytes = health?.peakHeapBytes ?? 0;
  // The tour plays longest, so it may die of a heap that the twins only saw grow.
  const onTour = faultBehind(evidence)?.symptom;
  const died = (hasDied(health) || Boolean(onTour && isDeath(onTour))) && peakHeapBytes > DYING_HEAP_BYTES;
  const growth = performance?.heapGrowthBytes ?? 0;
  if (!died && growth < LEAK_BYTES) return null;
  return {
    code: "out-of-memory",
    message: died
      ? "The game's memory grows until its tab dies."
      : "The game's memory grows fast enough to kill its tab.",
    fix: "Compare two heap snapshots in the browser's developer tools, and free what piles up.",
    details: [
      died
        ? `The heap reached ${Math.round(peakHeapBytes / 1e6)} MB`
        : `It kept ${Math.round(growth / 1e6)} MB more after a short play`,
    ],
    explains: died,
    noticed: true,
  };
};

/** Shown by comparing with a plain visit, so they come before any cause that is only read from errors. */
export const CONDITION_CAUSES: CauseFinder[] = [
  stuckAfterAd,
  adBlocked,
  storageDenied,
  staleBuild,
  saveBroken,
];

export const PLAY_CAUSES: CauseFinder[] = [
  saveLost,
  focusLost,
  touchDead,
  inputOffset,
  outOfMemory,
  shaderFailed,
  partlyBlank,
  refreshDependent,
  noAudio,
];
