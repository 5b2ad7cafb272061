import type { Condition } from "../../checks/conditions";
import type { SituationFault } from "../../checks/situations";
import type { Evidence } from "../../evidence/evidence";
import type { Cause } from "./cause";

type Advice = Pick<Cause, "code" | "fix">;

const BY_KIND: Partial<Record<SituationFault["kind"], Advice>> = {
  "stuck-key": {
    code: "stuck-key",
    fix: "Let go of every key on the window's blur event: its keyup goes to the other window.",
  },
  "time-leap": {
    code: "time-leap",
    fix: "Pause on visibilitychange, and limit the time that one frame may stand for.",
  },
  "sound-lost": { code: "no-audio", fix: "Call resume() on the AudioContext when the page shows again." },
};

const BY_CONDITION: Partial<Record<Condition, Advice>> = {
  hidpi: {
    code: "density-dependent",
    fix: "Keep the game's positions in CSS pixels, and apply devicePixelRatio once, when drawing.",
  },
  "non-latin-keyboard": {
    code: "layout-dependent",
    fix: "Read event.code, which names the key's place, in place of event.key and event.keyCode.",
  },
  "app-switch": {
    code: "cannot-resume",
    fix: "Start the loop again when the page shows, or say on the screen how to go on.",
  },
  resize: {
    code: "resize-failed",
    fix: "After a resize, draw again, and read the canvas's place anew for each pointer event.",
  },
  gamepad: {
    code: "gamepad-failed",
    fix: "Expect null in navigator.getGamepads(), and add a gamepad's input to that of the keys.",
  },
  touch: {
    code: "one-finger",
    fix: "Follow each touch by its identifier, from changedTouches, in place of reading touches[0].",
  },
};

export function describeFault({ kind, situation, input }: SituationFault): string {
  const what: Record<SituationFault["kind"], string> = {
    lost: `"${input}" does nothing`,
    misplaced: `"${input}" acts in the wrong place`,
    stopped: "an error ends play",
    blank: "the game goes blank",
    "stuck-key": "a key that was held stays down",
    "time-leap": "the game leaps ahead by the time that has passed",
    "sound-lost": "the sound does not come back",
    "pad-unheard": "no button or stick does anything, though the game names a gamepad",
  };
  return `${situation}, ${what[kind]}.`;
}

export function faultsIn({ probes }: Evidence): SituationFault[] {
  return (probes?.situations?.faults ?? []).toSorted((a, b) => Number(b.stopsPlay) - Number(a.stopsPlay));
}

/** One cause for each code, led by its worst fault. */
export function situationCauses(evidence: Evidence): Cause[] {
  if (evidence.browser) return [];
  const usual = BY_CONDITION[evidence.circumstances?.condition ?? "touch"] ?? BY_CONDITION.touch;
  const causes = new Map<string, Cause>();
  for (const fault of faultsIn(evidence)) {
    const advice = (BY_KIND[fault.kind] ?? usual) as Advice;
    const { pictures, stopsPlay } = fault;
    const message = describeFault(fault);
    const known = causes.get(advice.code);
    if (known) known.details?.push(message);
    else {
      const details = [...fault.errors];
      causes.set(advice.code, {
        ...advice,
        message,
        details,
        pictures,
        explains: false,
        noticed: true,
        stops: stopsPlay,
      });
    }
  }
  return [...causes.values()];
}
