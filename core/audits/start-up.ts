import type { Evidence, PageError, Session } from "../evidence/evidence";
import type { FindingCode } from "../evidence/finding-codes";
import type { Finding } from "../evidence/report";
import { framesIn } from "../input/gesture";
import { saysLoading } from "../screen/vocabulary";
import {
  type Diagnosis,
  describeResource,
  errorsOf,
  finding,
  isBlank,
  isIncidental,
  isMissed,
  lostFiles,
  nameFiles,
  showsLoader,
  unplayed,
} from "./audit";
import { withStack } from "./stacks";

const LONGEST_FADE_FRAMES = framesIn(15_000);

/** In characters. */
const FEW_WORDS = 300;

/** An error that comes with every key press, in a game that goes on drawing, has ended nothing. */
function isStoppedByError({ fatalError, loop }: Session): boolean {
  return fatalError !== null && loop !== "running";
}

/** The game never got going, or has stopped: an error or a lost file may be why. */
function isLifeless(session: Session): boolean {
  return (
    session.loop !== "running" || isBlank(session) || showsLoader(session) || session.fatalError !== null
  );
}

/** A game that never ran may show next to nothing. A page full of other words was never one. */
function mayBeGame({ search, screen }: Session): boolean {
  return search.gameLike || (screen?.lines.join().length ?? 0) < FEW_WORDS;
}

/** Long enough that a dark splash screen would be over. */
function staysBlank(session: Session): boolean {
  return isBlank(session) && (session.search.exhausted || session.timeline.frames >= framesIn(10_000));
}

/** The search came to its end, or there was nothing on the screen to search. */
function isDeadEnd(session: Session): boolean {
  return session.search.exhausted || staysBlank(session) || isStoppedByError(session);
}

function broken(
  session: Session,
  code: FindingCode,
  message: string,
  fix: string,
  details: string[],
  error?: PageError,
): Diagnosis {
  return {
    verdict: "broken",
    finding: withStack(finding("error", code, message, fix, { picture: session.picture, details }), error),
    // The first load, on the real clock, saw it too.
    observations: session.loads + 1,
    confirmedBy: "no-play",
  };
}

export function auditLostScript(evidence: Evidence): Diagnosis | null {
  const { session } = evidence;
  const errors = errorsOf(evidence);
  const missesName = errors.some(({ message }) =>
    /is not defined|Failed to fetch dynamically|Loading chunk/.test(message),
  );
  const scripts = lostFiles(evidence).filter(({ type }) => type === "script");
  const own = scripts.filter(({ outside }) => !outside);
  if (!session || scripts.length === 0 || !mayBeGame(session)) return null;
  const blamed = own.length > 0 ? own : scripts;
  const diagnosis = broken(
    session,
    "script-failed",
    `The game's code is incomplete: ${nameFiles(blamed)} did not load.`,
    own.length > 0
      ? "Upload the missing script, or correct its path and letter case."
      : "Serve this library with the game, so that it does not depend on another site.",
    [...blamed.map(describeResource), ...errors.map(({ message }) => message)],
    errors[0],
  );
  if (!session.search.proved) {
    const isNamed = blamed.some((script) => isMissed(script, errors));
    const explains =
      isNamed ||
      (own.length > 0 ? errors.length > 0 || isLifeless(session) : missesName && isLifeless(session));
    return explains && (isDeadEnd(session) || missesName) ? diagnosis : null;
  }
  // A paddle may follow the mouse in a level that was never built: setting it up threw, and nothing in it moves.
  const thrown = errors.find(({ afterInput }) => afterInput);
  if (own.length === 0 || !thrown || session.route.steps.length === 0 || session.play?.movesAlone !== false)
    return null;
  if (session.controls.some(({ gesture }) => gesture.kind === "click" || gesture.kind === "drag"))
    return null;
  return diagnosis.verdict === "broken"
    ? {
        ...diagnosis,
        confirmedBy: (second) => second.health.errors.some(({ message }) => message === thrown.message),
      }
    : null;
}

export function auditStalledFile(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  const stalled = evidence.resources.filter((file) => file.state === "stalled" && !isIncidental(file));
  const blamed = stalled.filter(({ outside, type }) => !outside || type === "script");
  if (!session || blamed.length === 0 || !mayBeGame(session)) return null;
  // A long poll also stays open, under a game that has loaded.
  const hasLoaded = session.search.deadStart !== null || (session.search.effects > 0 && !isLifeless(session));
  if (
    (hasLoaded && blamed.every(({ type }) => type === "xhr" || type === "fetch")) ||
    !(isDeadEnd(session) || isLifeless(session))
  )
    return null;
  return broken(
    session,
    "stuck-loading",
    `The game never finishes loading: it waits for ${nameFiles(blamed)}, which the server does not send.`,
    "Find out why the server or CDN holds this file, and give the loader a time-out with an error message.",
    blamed.map(describeResource),
  );
}

export function auditLostAsset(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  const assets = lostFiles(evidence).filter(({ type, outside }) => type !== "script" && !outside);
  if (!session || assets.length === 0 || !isDeadEnd(session)) return null;
  if (
    !(session.search.gameLike || isBlank(session) || showsLoader(session) || session.route.steps.length > 0)
  )
    return null;
  const errors = errorsOf(evidence);
  // A lost sound or style sheet stops play only if the loader is waiting for it.
  const vital = assets.filter(
    ({ type }) => showsLoader(session) || (type !== "media" && type !== "stylesheet"),
  );
  if (
    vital.length === 0 ||
    !isLifeless(session) ||
    (session.loop === "stopped" && session.route.steps.length > 0 && !session.fatalError)
  )
    return null;
  return broken(
    session,
    "missing-asset",
    `Play cannot begin: ${nameFiles(vital)} did not load.`,
    "Upload the missing files, or correct their paths and letter case.",
    [...vital.map(describeResource), ...errors.map(({ message }) => message)],
  );
}

export function auditStartError(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  const errors = errorsOf(evidence).filter(({ afterInput }) => !afterInput);
  if (!session || errors.length === 0 || !isDeadEnd(session) || session.route.steps.length > 0) return null;
  // A game that drew frame after frame survived its first errors, unless one of them stopped it.
  const survived = session.loop !== "none" && !session.fatalError && !showsLoader(session);
  const isGame = session.search.gameLike || isBlank(session) || showsLoader(session);
  if (survived || !isGame) return null;
  return broken(
    session,
    "script-failed",
    "The game's code fails as it starts.",
    "Correct the code that throws the first error. Any others may only follow from it.",
    errors.map(({ message }) => message),
    errors[0],
  );
}

export function auditEndlessLoader(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  if (!session?.search.exhausted || !showsLoader(session) || session.search.deadStart) return null;
  return broken(
    session,
    "stuck-loading",
    "The loading screen never ends, though nothing is being downloaded.",
    "Check what the loader waits for, and have it report a step that fails.",
    (session.screen?.lines ?? []).filter(saysLoading),
  );
}

function blankScreen(evidence: Evidence, message: string, fix: string): Finding {
  const errors = errorsOf(evidence);
  const facts = { picture: evidence.session?.picture, details: errors.map((error) => error.message) };
  return withStack(finding("error", "blank-screen", message, fix, facts), errors[0]);
}

/** A logo or a loader came and went by itself, and one flat colour has stayed since, whatever was pressed. */
export function auditBlankAfterOpening(evidence: Evidence): Diagnosis | null {
  const endsBlank = ({ pictures, search }: Session): boolean =>
    !search.proved && (pictures.blankFrames ?? 0) >= LONGEST_FADE_FRAMES;
  const { session } = evidence;
  if (!session?.search.exhausted || session.search.effects > 0 || !session.screen?.hasCanvas) return null;
  if (!endsBlank(session)) return null;
  return {
    verdict: "broken",
    finding: blankScreen(
      evidence,
      "After its opening picture, the game shows one flat colour and nothing else.",
      "Check that the build holds the first scene, and that its camera sees something.",
    ),
    observations: session.pictures.blank,
    confirmedBy: endsBlank,
  };
}

export function auditBlank(evidence: Evidence): Diagnosis | null {
  const { session } = evidence;
  if (!session || !staysBlank(session)) return null;
  // An idle canvas beside a game that plays is only unused.
  if (session.search.proved && session.loop !== "running") return null;
  // A page made of elements may keep an empty canvas for effects; it is blank only if it looks it.
  const looksBlank = session.pictures.blank > 0;
  const { proved, exhausted, deadStart } = session.search;
  if (!looksBlank && (proved ? !session.health.keepsDrawing : !exhausted || deadStart)) return null;
  return {
    verdict: "broken",
    finding: blankScreen(
      evidence,
      session.screen?.hasCanvas ? "The game's canvas stays blank." : "The page stays blank.",
      "Check that the game draws to the canvas that is on the page, and that nothing covers or hides it.",
    ),
    observations: session.pictures.seen,
    confirmedBy: isBlank,
  };
}
