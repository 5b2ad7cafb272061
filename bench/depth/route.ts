import { z } from "zod";

const point = z.tuple([z.number(), z.number()]);

const actionSchema = z.union([
  /** Game time. */
  z.strictObject({ wait: z.number() }),
  /** Real time with the game's clock stopped, for downloads, sounds and CSS animations. */
  z.strictObject({ rest: z.number() }),
  z.strictObject({ key: z.string(), holdMs: z.number().optional() }),
  z.strictObject({ down: z.string() }),
  z.strictObject({ up: z.string() }),
  /** A CSS selector, and pixels from its corner. The middle by default. */
  z.strictObject({ click: z.string(), at: point.optional() }),
]);
export type Action = z.infer<typeof actionSchema>;

const stepsSchema = z.array(
  z.union([
    actionSchema,
    /** It stops early once the text on screen matches `until`. */
    z.strictObject({ repeat: z.array(actionSchema), times: z.number(), until: z.string().optional() }),
  ]),
);
export type Steps = z.infer<typeof stepsSchema>;

const observationSchema = z.union([
  /** `answers`: the picture ends otherwise than in a second visit that leaves the watched inputs out. */
  z.strictObject({
    picture: z.enum(["moves", "still", "answers"]),
    of: z.string(),
    /** Left, top, width and height, in pixels from the element's corner. */
    area: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
    /** Fewer changed pixels than this are no change. */
    pixels: z.number().default(30),
  }),
  z.strictObject({ text: z.enum(["shows", "lacks"]), pattern: z.string() }),
  z.strictObject({ element: z.enum(["shown", "hidden"]), of: z.string() }),
]);
export type Observation = z.infer<typeof observationSchema>;

/** How a person comes upon a fault. It serves only to verify mutants: no player that is measured sees it. */
export const routeSchema = z.strictObject({
  seed: z.number().default(1),
  steps: stepsSchema,
  /** The steps over which the observation is made. */
  watched: stepsSchema,
  observation: observationSchema,
});
export type Route = z.infer<typeof routeSchema>;
