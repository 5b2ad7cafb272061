/**
 * What went wrong at a moment of play, in a situation that some players are in, and not in a plain one.
 * `lost`: the input does nothing. `misplaced`: it acts somewhere else. `stopped`: an error ends play.
 */
export interface SituationFault {
  kind: "lost" | "misplaced" | "stopped" | "blank" | "stuck-key" | "time-leap" | "sound-lost" | "pad-unheard";
  /** Such as "On a Russian keyboard". */
  situation: string;
  /** The gesture's label. */
  input: string;
  /** The game cannot do without it, and it failed on the real clock too. */
  stopsPlay: boolean;
  errors: string[];
  /** The plain one, then this one. */
  pictures: string[];
}

export interface SituationResults {
  /** How many moments were alike enough to compare. */
  compared: number;
  faults: SituationFault[];
}
