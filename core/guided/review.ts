import { REVIEW_SCORES, type Review } from "../model/opinion";
import type { WrittenReview } from "./prompts";

const MAX_FAULTS = 10;

/** Keeps only what is on the scale and points at a frame that the model was shown. Null if no score is. */
export function groundedReview({ summary, scores, faults }: WrittenReview, paths: string[]): Review | null {
  const grounded = <Item extends { frames: number[] }>(
    items: Item[],
  ): (Omit<Item, "frames"> & { frames: string[] })[] =>
    items
      .map((item) => ({
        ...item,
        frames: [...new Set(item.frames.flatMap((number) => paths[number - 1] ?? []))],
      }))
      .filter(({ frames }) => frames.length > 0);
  const usable = grounded(scores)
    .filter(({ score }) => score >= 0 && score <= 100)
    .map((entry) => ({ ...entry, score: Math.round(entry.score) }));
  const kept = REVIEW_SCORES.flatMap((name) => usable.find((score) => score.name === name) ?? []);
  return kept.length > 0
    ? { summary, scores: kept, faults: grounded(faults).slice(0, MAX_FAULTS), reused: false }
    : null;
}
