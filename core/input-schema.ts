import type { ControlKind } from "./report";

/** A control that the user says the game has. */
export interface DeclaredControl {
  kind: ControlKind;
  /** For `key`, a key's name (`ArrowLeft`, `Space`, `KeyA`); otherwise `center`, `offset:x,y` or a selector. */
  input: string;
  /** What it does, such as "jump". */
  name?: string;
}

/** The controls to try first, and words about the game that choose a heuristic. */
export interface InputSchema {
  genre?: string;
  controls: DeclaredControl[];
}
