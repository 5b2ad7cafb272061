import { z } from "zod";

/** Left, top, right and bottom, as shares of an element's size. */
const box = z.tuple([z.number(), z.number(), z.number(), z.number()]);

const stepSchema = z.union([
  z.strictObject({ wait: z.number() }),
  z.strictObject({ key: z.string(), holdMs: z.number().optional() }),
  z.strictObject({ type: z.string() }),
  /** A CSS selector. The click or move goes to the middle of `box`; a drag runs across it. */
  z.strictObject({ click: z.string(), box: box.optional() }),
  z.strictObject({ move: z.string(), box: box.optional() }),
  z.strictObject({ drag: z.string(), box }),
]);
export type Step = z.infer<typeof stepSchema>;

/** How a person plays a game. It serves only to inject and verify faults: the agent never sees it. */
export const recipeSchema = z.strictObject({
  /** Real time from the end of loading until the first screen takes input. */
  readyMs: z.number().default(500),
  /** Game time for which a splash screen swallows input. */
  splashMs: z.number().default(0),
  /** From the first screen into play. Empty for a game that starts by itself. */
  start: z.array(stepSchema).default([]),
  play: z.array(stepSchema),
  /** The file to withhold for `missing-script`, and for `hung-asset`. The largest of its kind by default. */
  script: z.string().optional(),
  asset: z.string().optional(),
});
export type Recipe = z.infer<typeof recipeSchema>;
