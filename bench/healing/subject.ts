import type { SPLITS } from "@/bench/games/corpus";
import type { InteractionStep } from "@/core/template/steps";
import type { Locator } from "./change";

/** One control of a real page, a template that uses it, and the words that it could be given. */
export interface Subject {
  id: string;
  /** Subjects on one page share a split. */
  split: (typeof SPLITS)[number];
  page: { game: string } | { library: string; widget: string };
  storage?: Record<string, string>;
  control: Locator;
  before?: InteractionStep[];
  /** Names the control by its text. */
  step: InteractionStep;
  after?: InteractionStep[];
  /** What a template could use in place of the text. Its first id or class is the one that gets renamed. */
  selector?: string;
  /** Where a button can move to, and still be seen. */
  shift?: [x: number, y: number];
  /** The value that the page must end with. Without it, the control must have been pressed. */
  holds?: string;
  words: {
    synonym: string;
    /** Means the same here, and in no dictionary. */
    reworded: string;
    /** An opposite or destructive action, or a field that means something else. */
    opposite: string;
    lookAlike: string;
    /** A synonym that does another thing. */
    neighbour: string;
  };
}
