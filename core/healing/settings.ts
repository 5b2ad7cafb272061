import { z } from "zod";

const share = z.number().min(0).max(1);
const multiplier = z.number().min(1).max(10);

/** Every number and switch of healing. */
export const HEALING_SETTINGS = z.strictObject({
  /** A patch that is less sure than this is not tried. */
  confidence_threshold: share,
  /** Words less alike than this do not mean the same. */
  similarity_threshold: share,
  max_patches_per_failure: z.int().min(1).max(10),
  max_timeout_ms: z.int().min(1000).max(300_000),
  slow_connection_multiplier: multiplier,
  peak_hours_multiplier: multiplier,
  mobile_multiplier: multiplier,
  block_high_risk: z.boolean(),
  low_risk_auto: z.boolean(),
  autopilot: z.boolean(),
  min_confidence: share,
  max_auto_changes: z.int().min(0).max(50),
  /** Lists of words that mean the same, beside the built-in ones. */
  synonyms: z.array(z.array(z.string().trim().min(1).max(80)).min(2).max(50)).max(200),
});

export type HealingSettings = z.output<typeof HEALING_SETTINGS>;

export const DEFAULT_HEALING: HealingSettings = {
  confidence_threshold: 0.7,
  similarity_threshold: 0.75,
  max_patches_per_failure: 3,
  max_timeout_ms: 60_000,
  slow_connection_multiplier: 2,
  peak_hours_multiplier: 1.5,
  mobile_multiplier: 1.8,
  block_high_risk: true,
  low_risk_auto: true,
  autopilot: false,
  min_confidence: 0.85,
  max_auto_changes: 3,
  synonyms: [],
};

/** The settings, with what only the run's host can know. */
export interface HealingContext extends HealingSettings {
  /** Patches may be adopted at this time. */
  windowOpen: boolean;
  peakHours: boolean;
  /** Who else takes this template. For them, a patch may only add to a step. */
  sharedWith: { games: boolean; devices: boolean };
  /** Patterns that have held in this workspace. */
  trusted: string[];
  /** The keys of patches that were rejected or reverted. They are not tried again. */
  refused: string[];
}

export function healingContext(given: Partial<HealingContext> = {}): HealingContext {
  return {
    ...DEFAULT_HEALING,
    windowOpen: true,
    peakHours: false,
    sharedWith: { games: false, devices: false },
    trusted: [],
    refused: [],
    ...given,
  };
}
