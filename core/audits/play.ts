import type { Evidence, Session } from "../evidence/evidence";
import { type Diagnosis, errorsOf, finding, hasDied, unplayed } from "./audit";
import { errorBehind, withStack } from "./stacks";

/** Play was under way, or just starting, and input no longer reaches it. */
function isUnresponsive({ search, play }: Session): boolean {
  return search.proved ? play?.responsive === false : search.exhausted;
}

export function auditDeadPage({ load, session }: Evidence): Diagnosis | null {
  const health = session?.health ?? load?.health;
  if (!load || !health || !hasDied(health)) return null;
  const picture = session?.picture ?? load.picture;
  const when = session ? "during play" : "as it loads";
  return {
    verdict: "broken",
    finding: health.tabCrashed
      ? finding(
          "error",
          "crashed",
          `The browser tab crashes ${when}.`,
          "Look for memory that grows without end.",
          { picture },
        )
      : finding(
          "error",
          "frozen",
          `The page hangs ${when}.`,
          "Look for a loop that never ends; a profiler shows where.",
          { picture },
        ),
    observations: session ? Math.min(2, session.loads) : load.attempts,
    confirmedBy: session ? (second) => hasDied(second.health) : load.attempts > 1 ? "done" : () => false,
  };
}

export function auditContextLost({ session }: Evidence): Diagnosis | null {
  if (!session?.health.contextLost) return null;
  const fix = "Handle the webglcontextlost and webglcontextrestored events, and use less video memory.";
  return {
    verdict: "broken",
    finding: finding(
      "error",
      "context-lost",
      "The game loses its WebGL graphics and does not get them back.",
      fix,
      { picture: session.picture },
    ),
    observations: session.loads,
    confirmedBy: (second) => second.health.contextLost,
  };
}

export function auditFatalError({ session }: Evidence): Diagnosis | null {
  if (!session?.fatalError || session.gameOver) return null;
  if (session.loop === "stopped" ? session.play?.responsive : !isUnresponsive(session)) return null;
  const { fatalError } = session;
  return {
    verdict: "broken",
    finding: withStack(
      finding(
        "error",
        "crashed",
        "An error in the game's code ends play.",
        "Correct the code that throws this error. A replay of this run shows the inputs that lead to it.",
        { picture: session.picture, details: [fatalError] },
      ),
      errorBehind(fatalError, session.health.errors),
    ),
    observations: session.loads,
    // A game with no loop throws only when it is played, which need not be in the last moment.
    confirmedBy: ({ fatalError: again, search, health }) =>
      again !== null || (!search.proved && health.errors.some(({ message }) => fatalError.includes(message))),
  };
}

export function auditDeadStart(evidence: Evidence): Diagnosis | null {
  const session = unplayed(evidence);
  if (!session?.search.exhausted || !session.search.deadStart) return null;
  // A word that may have been misread, on a page that hears presses, is a wrong guess and no witness.
  if (session.search.isStartUnsure && session.search.hearsPresses && !evidence.playedBefore) return null;
  return {
    verdict: "broken",
    finding: withStack(
      finding(
        "error",
        "cannot-start",
        `The menu shows, but "${session.search.deadStart}" does nothing.`,
        "Check that the start control has its handler, and that nothing invisible lies over it.",
        { picture: session.picture, details: errorsOf(evidence).map(({ message }) => message) },
      ),
      errorsOf(evidence)[0],
    ),
    observations: session.search.deadTrials,
    confirmedBy: "no-play",
  };
}

export function auditStoppedLoop({ session, confirmation }: Evidence): Diagnosis | null {
  // A key that redraws one label can make a stopped loop look alive. The second look pressed fewer.
  const second = confirmation?.movedOn ? null : confirmation?.session;
  const stoppedThere = second?.loop === "stopped" && !second.gameOver && !second.search.proved;
  const stopped = session?.loop === "stopped" || (stoppedThere && session?.loop === "running");
  // An opening animation that ends, on a page that never answered to anything, is no freeze.
  if (!session || !stopped || session.gameOver || session.search.effects === 0) return null;
  if (!isUnresponsive(session)) return null;
  if (session.silentEnd === "unclear") {
    const message =
      "The game stops without a word after some moves, and goes on when left alone. It was lost, or it froze.";
    const fix =
      "Look at the last picture, or replay this run. A game that says when it is over can be judged.";
    return {
      verdict: "inconclusive",
      finding: finding("note", "unconfirmed", message, fix, { picture: session.picture }),
    };
  }
  return {
    verdict: "broken",
    finding: finding(
      "error",
      "frozen",
      "The game freezes: its picture stops, with no game over, and no input brings it back.",
      "Check that every path through the game loop asks for the next frame. A replay of this run plays up to the freeze.",
      { picture: session.picture },
    ),
    observations: session.search.deadTrials,
    confirmedBy: (second) => second.loop === "stopped" && !second.search.proved && !second.gameOver,
  };
}

export function auditDeadInput({ session, playedBefore }: Evidence): Diagnosis | null {
  if (!session || !isUnresponsive(session) || !session.search.gameLike || session.screen?.hasPasswordField)
    return null;
  // A game that ended before its controls could be proved was played poorly, not broken.
  if (session.gameOver && (session.search.proved || session.controls.length > 0)) return null;
  const { deadTrials, proved, mayAnswer, hearsPresses } = session.search;
  // Every key can be tried, but not every click and drag.
  if (!proved && (mayAnswer || (hearsPresses && !playedBefore))) return null;
  return {
    verdict: "broken",
    finding: finding(
      "error",
      "input-dead",
      proved
        ? "The game runs, but stops answering to input during play."
        : "The game shows, but no key, click or drag changes it.",
      "Check that the input handlers are attached to an element that gets the events, and that nothing lies over the game.",
      {
        picture: session.picture,
        details: [
          session.screen?.listens === false
            ? "The page listens for no input"
            : `${deadTrials} trials in a row had no effect`,
        ],
      },
    ),
    // A page with no listeners needs no trials; each load showed that it has none.
    observations: Math.max(deadTrials, session.loads + 1),
    confirmedBy: "no-play",
  };
}
