import { DEFAULT_HEALING, type HealingContext, type HealingSettings } from "../healing/settings";
import { inMaintenance, type Maintenance } from "../schedule/maintenance";

export interface HealingPolicy extends HealingSettings {
  enabled: boolean;
  time_zone: string;
  /** When patches may be adopted automatically. With none, at any time. */
  policy_windows: Maintenance["windows"];
  peak_hours: Maintenance["windows"];
}

export type PolicyOverrides = Partial<HealingPolicy>;

export const DEFAULT_POLICY: HealingPolicy = {
  ...DEFAULT_HEALING,
  enabled: true,
  time_zone: "UTC",
  policy_windows: [],
  peak_hours: [],
};

/** Synonyms add up. Any other setting takes the place of the inherited one. */
export function overridden(inherited: HealingPolicy, overrides: PolicyOverrides): HealingPolicy {
  return { ...inherited, ...overrides, synonyms: [...inherited.synonyms, ...(overrides.synonyms ?? [])] };
}

/** A policy as the agent takes it at one moment. */
export function policyAt(
  { enabled: _, time_zone: timeZone, policy_windows: open, peak_hours: peak, ...settings }: HealingPolicy,
  now: number,
): HealingSettings & Pick<HealingContext, "windowOpen" | "peakHours"> {
  return {
    ...settings,
    windowOpen: open.length === 0 || inMaintenance({ timeZone, windows: open }, now),
    peakHours: inMaintenance({ timeZone, windows: peak }, now),
  };
}
