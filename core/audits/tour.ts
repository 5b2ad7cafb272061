import type { Evidence } from "../evidence/evidence";
import type { EarlierFault, Finding } from "../evidence/report";
import { type Sign, type Symptom, stopsPlay, type TourFault, type Trait } from "../tour/tour-evidence";
import { type Diagnosis, finding, isIncidental } from "./audit";
import { withStack } from "./stacks";

type Wording = Pick<Finding, "code" | "message" | "fix">;

/** The stepped clock showed it before and after its inputs were shrunk, and the real clock after that. */
const TIMES_SEEN = 3;
/** What a game says when something that it asked for never came. */
const MISSES_FILE = /is not defined|Failed to fetch|NetworkError|Network Error/i;

const STUCK_IN_PLAY: Record<Sign["kind"], Wording> = {
  error: {
    code: "crashed",
    message: "An error in the game's code ends play.",
    fix: "Follow the steps with the browser's console open, and correct the line that throws.",
  },
  loader: {
    code: "soft-lock",
    message: "A loading screen comes up during play, and never ends.",
    fix: "Check what the loader waits for, and have it report a step that fails.",
  },
  offer: {
    code: "soft-lock",
    message: "The game offers a way to go on, and it does nothing.",
    fix: "Check that the prompt's key or button has its handler in this state of the game.",
  },
  "looks-like-play": {
    code: "soft-lock",
    message: "The game goes on to more play, and no longer answers to input.",
    fix: "Check that what was switched off between levels is switched on again.",
  },
  "no-ending": {
    code: "soft-lock",
    message: "Play stands still, and the game neither ends nor answers to input.",
    fix: "Follow the steps, and see what state the game is in and what should lead out of it.",
  },
  "no-position": {
    code: "bad-value",
    message: "Something is drawn at a position that is not a number, and input no longer changes the game.",
    fix: "Look for a division by zero or a missing field in the player's movement.",
  },
  "left-the-world": {
    code: "soft-lock",
    message: "The player leaves the world and never comes back, and the game does not end.",
    fix: "End the life, or put the player back, once they are out of bounds.",
  },
};

const LOST: Record<Trait, { what: string; fix: string }> = {
  steering: {
    what: "the keys that steer do nothing that can be seen",
    fix: "Check that the keys are heard again, and that the player is still in view.",
  },
  motion: {
    what: "nothing moves by itself any more",
    fix: "Check that the game's loop and timers are started again.",
  },
};

function wordStuck({ after, sign }: Extract<Symptom, { kind: "stuck" }>): Wording {
  if (after === "play") return STUCK_IN_PLAY[sign.kind];
  if (after === "pause")
    return {
      code: "cannot-resume",
      message: "The game pauses, and cannot be resumed.",
      fix: "Check that resuming starts again all that pausing stopped: the loop, the timers and input.",
    };
  return {
    code: "cannot-restart",
    message:
      sign.kind === "offer"
        ? "The game ends and offers to start again, and that does nothing."
        : "The game ends, and the next one cannot be played.",
    fix: "Check that the way to start again has its handler, and that it resets all that the ending changed.",
  };
}

function word(symptom: Symptom): Wording {
  switch (symptom.kind) {
    case "stuck":
      return wordStuck(symptom);
    case "hang":
      return {
        code: "frozen",
        message: "The page hangs during play.",
        fix: "Look for a loop that never ends; a profiler shows where.",
      };
    case "tab-crash":
      return {
        code: "crashed",
        message: "The browser tab crashes during play.",
        fix: "Look for memory that grows without end.",
      };
    case "untrue":
      return {
        code: "invariant-failed",
        message: "Something that must always hold is false during play.",
        fix: "Follow the steps, and see what changes the values in the expression.",
      };
    case "bad-value":
      return {
        code: "bad-value",
        message: "A value on the screen is not what a player should see.",
        fix: "Look for a missing field or a division by zero in what makes this value.",
      };
    case "doubled-loop":
      if (symptom.after === "pause")
        return {
          code: "resume-differs",
          message: "Each pause adds another loop to the game, so it does not play as it did before.",
          fix: "Clear the timer or cancel the frame when pausing, or do not start another when resuming.",
        };
      return {
        code: "restart-differs",
        message:
          "Each new game runs the last one's loop as well as its own, so it does not play as the first did.",
        fix: "Clear the timer or cancel the frame before starting another.",
      };
    case "lost": {
      const { what, fix } = LOST[symptom.trait];
      return symptom.after === "pause"
        ? { code: "resume-differs", message: `After a pause, ${what}.`, fix }
        : { code: "restart-differs", message: `In the second game, ${what}.`, fix };
    }
    case "shorter-games":
      return {
        code: "restart-differs",
        message: "Played in the same way, the second game is over much sooner than the first.",
        fix: "Check that a new game resets the speed, the lives and all else that the last one changed.",
      };
    case "scrolls":
      return {
        code: "page-scrolls",
        message: "One of the game's keys scrolls it out of view.",
        fix: "Call preventDefault() on the keys that the game uses.",
      };
  }
}

function detailOf(symptom: Symptom): string[] {
  const part = symptom.kind === "stuck" ? symptom.sign : symptom;
  return "text" in part
    ? [part.text]
    : "expression" in part
      ? [part.expression]
      : "key" in part
        ? [part.key]
        : [];
}

function findingOf({ symptom, steps, picture }: TourFault, { tour }: Evidence): Finding {
  const { code, message, fix } = word(symptom);
  const details = detailOf(symptom);
  const error = tour?.health.errors.find((each) => each.message === details[0]);
  const severity = stopsPlay(symptom) ? "error" : "warning";
  return withStack({ ...finding(severity, code, message, fix, { picture, details }), steps }, error);
}

/** The game may be stuck only for want of something that our own network or browser kept from it. */
function mayBeOurs({ symptom }: TourFault, { resources, tour }: Evidence): boolean {
  if (symptom.kind !== "stuck") return false;
  const { sign } = symptom;
  const isKept = resources.some(
    (file) =>
      /^(offline|blocked|stalled|withheld)$/.test(file.state) &&
      !isIncidental(file) &&
      file.type !== "stylesheet",
  );
  const missesFile = sign.kind === "loader" || (sign.kind === "error" && MISSES_FILE.test(sign.text));
  return (isKept && missesFile) || Boolean(tour?.health.lacks.length);
}

function isProved(fault: TourFault, evidence: Evidence): boolean {
  return fault.isWitnessed && !mayBeOurs(fault, evidence);
}

export function auditTour(evidence: Evidence): Diagnosis | null {
  const fault = evidence.tour?.faults.find((each) => isProved(each, evidence));
  return fault
    ? {
        verdict: "broken",
        finding: findingOf(fault, evidence),
        observations: TIMES_SEEN,
        confirmedBy: "done",
      }
    : null;
}

/** The fault to replay: the one that stops play, or else one that a player would notice. */
export function faultBehind(evidence: Evidence): TourFault | undefined {
  const { faults = [] } = evidence.tour ?? {};
  return (
    faults.find((fault) => isProved(fault, evidence)) ?? faults.find(({ symptom }) => !stopsPlay(symptom))
  );
}

/** The tour's faults that do not stop play, and those that were not borne out. */
export function findTourBlemishes(evidence: Evidence): Finding[] {
  const { faults = [], unanswered = [] } = evidence.tour ?? {};
  const findings = faults
    .filter((fault) => !isProved(fault, evidence))
    .map((fault): Finding => {
      const found = findingOf(fault, evidence);
      if (!stopsPlay(fault.symptom)) return found;
      return {
        ...found,
        severity: "note",
        code: "unconfirmed",
        message: fault.isWitnessed
          ? "Play stopped once, perhaps for want of a file that Playproof's own network did not let through."
          : "A fault showed on Playproof's own clock, and not again on the real one.",
        fix: "Follow the steps by hand, and see whether it shows.",
        details: [found.message, ...(found.details ?? [])],
      };
    });
  const message = "Some of the game's own expressions never gave a value, so they checked nothing.";
  const fix = "Try each in the browser's console during play. It can use only global names.";
  return unanswered.length > 0
    ? [...findings, finding("note", "expression-failed", message, fix, { details: unanswered })]
    : findings;
}

export function earlierFaults({ tour }: Evidence): EarlierFault[] {
  return (tour?.earlier ?? []).map(({ symptom, status }) => {
    const { code, message } = word(symptom);
    return { code, message, status };
  });
}
