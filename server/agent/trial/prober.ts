import type { Session } from "@/core/evidence/evidence";
import type { Gesture, Timeline } from "@/core/input/gesture";
import type { Observation } from "@/core/map/trial-log";
import type { Tally } from "@/core/maths/statistics";
import type { Screen } from "@/core/screen/screen";
import type { GamePage } from "../page/game-page";
import type { Difference } from "../vision/difference";
import type { Picture } from "../vision/picture";

/** How long a trial watches after its gesture, in frames. A fade or a countdown needs `long`. */
export const WATCH_FRAMES = { glance: 10, normal: 20, long: 60 } as const;
export type Watch = keyof typeof WATCH_FRAMES;

/** Fewer changed pixels than this are not taken for an effect. */
export const MIN_EFFECT_PIXELS = 6;

export interface Shown {
  picture: Picture;
  screen: Screen;
}

/** A gesture that seems to have changed the game. */
export interface Effect {
  gesture: Gesture;
  /** The page's inputs up to the gesture. */
  before: Timeline;
  with: Shown;
  without: Shown;
  changed: Difference;
  /** The change was still there when the trial ended. */
  lasting: boolean;
  newScene: boolean;
  proof: Observation["proof"];
  /** The played page as the trial ended. */
  ending: Picture;
}

/** A way of finding out whether an input changes the game. */
export interface Prober {
  readonly method: Session["method"];
  /** The page that gets every input. */
  readonly page: GamePage;
  /** Comparisons in which input played no part. */
  readonly nulls: Tally;
  /** Picture cells that change whatever the input. */
  readonly noise: ReadonlySet<number>;
  /** Whether a trial with no effect shows that the input does nothing, however small its effect would be. */
  readonly isSensitive: boolean;
  /** Plays inputs without testing them. Tells whether an earlier input has now shown its effect. */
  pass(timeline: Timeline): Promise<boolean>;
  /** What the played page shows. A few frames may pass, if its last ones were not drawn. */
  picture(): Promise<Picture>;
  /** An effect must be followed by `keep` or `undo` before anything else is played. */
  trial(gesture: Gesture, watch: Watch): Promise<Effect | null>;
  /** Goes on from the effect. Tells whether it held up when checked. `repeats`: two effects on this screen already have. */
  keep(effect: Effect, repeats?: boolean): Promise<boolean>;
  /** Goes on as if the gesture had not been made, if that can be done. */
  undo(): Promise<boolean>;
  /** Loads the game again and plays it to another moment. */
  restart(timeline: Timeline): Promise<void>;
  close(): Promise<void>;
}

/** Waits for both, so that neither page is still being driven when the other's failure is handled. */
export async function both<A, B>(first: Promise<A>, second: Promise<B>): Promise<[A, B]> {
  await Promise.allSettled([first, second]);
  return Promise.all([first, second]);
}
