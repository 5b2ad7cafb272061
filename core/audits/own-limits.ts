import { BROWSER_SAYS } from "../evidence/browser-wording";
import type { Evidence } from "../evidence/evidence";
import {
  type Diagnosis,
  describeResource,
  errorsOf,
  finding,
  isBlank,
  isIncidental,
  isMissed,
  lostFiles,
  unplayed,
} from "./audit";

function inconclusive(
  ...args: Parameters<typeof finding> extends [unknown, ...infer Rest] ? Rest : never
): Diagnosis {
  return { verdict: "inconclusive", finding: finding("note", ...args) };
}

/** The limits are ours, so passing one is no proof that a player cannot play. */
export function auditFlood({ flood, load }: Evidence): Diagnosis | null {
  if (!flood?.cutOff) return null;
  return inconclusive(
    "flood",
    `The game was cut off. ${flood.cutOff}.`,
    "Look for a loop that asks, logs or allocates without end.",
    { picture: load?.picture },
  );
}

export function auditOwnFailure({ ownFailure }: Evidence): Diagnosis | null {
  if (!ownFailure) return null;
  const fix = 'Run the check again. If this repeats, "playproof doctor" says what is wrong.';
  return inconclusive(
    "check-failed",
    "Playproof's own browser or storage failed, which says nothing about the game.",
    fix,
    { details: [ownFailure] },
  );
}

/** What our browser or network lacks is tested before the game is blamed. */
export function auditOwnLimits(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  if (!session) return null;
  const { picture, health } = session;
  if (health.lacks.length > 0) {
    const message = `The game needs ${health.lacks.join(" and ")}, which Playproof's browser lacks.`;
    return inconclusive(
      "browser-lacks",
      message,
      evidence.browser
        ? "Install the system's codecs (libavcodec and gstreamer1.0-libav) and Mesa, or try this browser by hand."
        : "Point CHROME_PATH at a full build of Chrome or Chromium.",
      { picture },
    );
  }
  const cutOff = evidence.resources.filter(
    (file) =>
      (file.state === "offline" || (file.state === "blocked" && file.status === 403)) &&
      file.type !== "stylesheet" &&
      !isIncidental(file),
  );
  const errors = errorsOf(evidence);
  const scripts = cutOff.filter(({ type }) => type === "script");
  const neverRan = (session.loop !== "running" || isBlank(session)) && session.search.effects === 0;
  // A bundle's file name need not say what it defines.
  const missesName =
    errors.some(({ message }) => BROWSER_SAYS.nameIsUnknown.test(message)) &&
    !lostFiles(evidence).some(({ type, outside }) => type === "script" && !outside);
  const missesLibrary = scripts.some(
    (script) => isMissed(script, errors) || missesName || (neverRan && errors.length > 0),
  );
  const missesFrame =
    !session.screen?.hasCanvas && !session.search.gameLike && cutOff.some(({ type }) => type === "document");
  if (cutOff.length > 0 && (missesLibrary || missesFrame || cutOff.some(({ outside }) => !outside))) {
    return inconclusive(
      "no-network",
      "The game needs files from a host that Playproof's own network cannot reach.",
      "Check this machine's connection, or serve those files with the game.",
      { picture, details: cutOff.map(describeResource) },
    );
  }
  const limited = evidence.resources.filter(({ status, outside }) => status === 429 && !outside);
  if (limited.length > 0) {
    const details = limited.map(describeResource);
    return inconclusive(
      "bot-wall",
      "The site is limiting how many files Playproof may fetch.",
      "Check this game less often, or raise the limit.",
      { picture, details },
    );
  }
  return evidence.load?.unfinished
    ? inconclusive(
        "slow-load",
        "The game was still downloading when time ran out.",
        "Raise the load time limit, or make the first download smaller.",
        { picture },
      )
    : null;
}

export function needsServer(endpoint: string, picture?: string | null): Diagnosis {
  return inconclusive(
    "needs-server",
    "The game waits for its server to answer something that Playproof does not send, such as a save or a score.",
    "Let play go on while that request is under way, or take the check past it with a template.",
    { picture, details: [endpoint] },
  );
}

/** A game that we have left waiting has shown no fault of its own. */
export function auditAwaitedWrite({ session }: Evidence): Diagnosis | null {
  if (!session?.awaited || session.gameOver) return null;
  const { proved, ranOutOfTime } = session.search;
  const isStuck = proved ? session.play?.responsive === false : !session.fatalError && !ranOutOfTime;
  return isStuck ? needsServer(session.awaited, session.picture) : null;
}

/** The last word, when play was not proved and no fault was found. */
export function explainNoWayIn(evidence: Evidence): Diagnosis {
  const { session, load } = evidence;
  const picture = session?.picture ?? load?.picture;
  if (session?.screen?.hasPasswordField) {
    return inconclusive(
      "login-wall",
      "A sign-in form stands before the game.",
      "Check a copy that needs no sign-in, or offer play as a guest.",
      { picture },
    );
  }
  if (session && !session.search.gameLike && !session.silentEnd && session.route.steps.length === 0) {
    return inconclusive(
      "no-game",
      "The page loads, but no game was found on it.",
      "Use the address of the page that shows the game.",
      { picture },
    );
  }
  return inconclusive(
    "no-way-in",
    "Playproof found no way into play, and no fault either.",
    session?.search.ranOutOfTime
      ? "Check again on a quieter machine, or raise the limit for discovery."
      : session?.screen?.hasField
        ? "Write a template that fills in the form on the last screen, and check again."
        : session?.search.sawMenu || session?.search.deadStart
          ? "Record a template that goes through the menu in the picture, and check again."
          : "Name the game's controls (--controls, or the form in the app) and check again.",
    {
      picture: session?.search.marked ?? picture,
      details: [
        ...(session?.search.ranOutOfTime
          ? ["The time limit ended the search before it had tried everything"]
          : []),
        ...(session?.route.steps.length ? [`It got this far: ${session.route.steps.join(", then ")}`] : []),
        ...(session?.search.marked ? ["The picture marks each click and drag that did nothing there"] : []),
        ...lostFiles(evidence)
          .filter(({ outside }) => !outside)
          .map(describeResource),
      ],
    },
  );
}
