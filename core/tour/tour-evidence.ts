import type { Health } from "../evidence/evidence";
import type { Coverage, EarlierFault, Reached, ScreenMap } from "../evidence/report";
import type { Gesture, Timeline } from "../input/gesture";
import type { View } from "../map/views";

/** What tells a game that is stuck from one that has simply ended. */
export type Sign =
  | { kind: "error"; text: string }
  /** A prompt or a button, which did nothing. */
  | { kind: "offer"; text: string }
  | { kind: "loader"; text: string }
  /** It shows play again, after a pause, a new start or a change of level. */
  | { kind: "looks-like-play" }
  /** It stands still with no word, though it says so when it ends. */
  | { kind: "no-ending" }
  | { kind: "no-position" }
  | { kind: "left-the-world" };

/** What play has, and must still have after a pause or a new start: keys that steer, and movement of its own. */
export type Trait = "steering" | "motion";

export type Symptom =
  /** No input changes the game. */
  | { kind: "stuck"; after: "play" | "pause" | "end"; sign: Sign }
  | { kind: "hang" | "tab-crash" }
  | { kind: "bad-value"; text: string }
  /** The old loop runs on beside the new one, and changes what is shown. */
  | { kind: "doubled-loop"; after: "pause" | "end" }
  | { kind: "lost"; trait: Trait; after: "pause" | "end" }
  | { kind: "shorter-games" }
  | { kind: "scrolls"; key: string }
  | { kind: "untrue"; expression: string };

/** How to come to a symptom: inputs from the page's start, and then a part that goes by what the game shows. */
export interface Approach {
  timeline: Timeline;
  sequel:
    | { kind: "watch" | "end" | "lose" }
    | { kind: "pause" | "restart" | "scroll"; gesture: Gesture }
    | { kind: "standstill"; restart?: Gesture };
}

export interface TourFault extends Approach {
  symptom: Symptom;
  steps: string[];
  /** The game at the end of `timeline`, by which a later run knows that it has got there. */
  view: View;
  picture: string | null;
  /** It showed on the real clock too. Only a symptom that stops play is sought there. */
  isWitnessed: boolean;
}

/** A moment of play that showed something new. */
export interface Spot {
  timeline: Timeline;
  novelty: number;
  visits: number;
}

/** What playing the game's whole loop showed. */
export interface TourEvidence {
  health: Health;
  reached: Reached[];
  faults: TourFault[];
  earlier: { symptom: Symptom; status: EarlierFault["status"] }[];
  coverage: Coverage;
  map: ScreenMap;
  /** Where a later deep check goes on from. */
  spots: Spot[];
  /** The game's own expressions that never gave a value. */
  unanswered: string[];
}

export function stopsPlay({ kind }: Symptom): boolean {
  return kind === "stuck" || kind === "hang" || kind === "tab-crash" || kind === "untrue";
}

/** Numbers in an error or a line change from one game to the next. */
export function shapeOf(text: string): string {
  return text.replace(/-?\d+(?:[,.:]\d+)*/g, "#");
}

/** The same for two symptoms of one fault. */
export function identityOf(symptom: Symptom): string {
  if (symptom.kind === "scrolls") return symptom.kind;
  const error = symptom.kind === "stuck" && symptom.sign.kind === "error" && symptom.sign.text;
  return shapeOf(error || JSON.stringify(symptom));
}

/** The page is gone, or no longer answers. */
export function isDeath({ kind }: Symptom): boolean {
  return kind === "hang" || kind === "tab-crash";
}
