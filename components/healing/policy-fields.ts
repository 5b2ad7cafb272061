import type { Amount, Hours, Switch } from "./policy-draft";

interface Labelled {
  label: string;
  hint: string;
}

export interface FieldGroup {
  title: string;
  switches: (Labelled & { name: Switch })[];
  amounts: (Labelled & { name: Amount; min: number; max: number; step: number | "any" })[];
  hours?: Labelled & { name: Hours };
}

const SHARE = { min: 0, max: 1, step: "any" } as const;
const MULTIPLIER = { min: 1, max: 10, step: "any" } as const;

export const FIELD_GROUPS: FieldGroup[] = [
  {
    title: "Proposing",
    switches: [
      { name: "enabled", label: "Healing", hint: "When a step fails, look for a patch and prove it." },
    ],
    amounts: [
      {
        name: "confidence_threshold",
        label: "Confidence threshold",
        hint: "From 0 to 1. A patch that is less sure is not tried.",
        ...SHARE,
      },
      {
        name: "similarity_threshold",
        label: "Similarity threshold",
        hint: "From 0 to 1. Words less alike do not mean the same.",
        ...SHARE,
      },
      {
        name: "max_patches_per_failure",
        label: "Patches for each failure",
        hint: "The most that are tried.",
        min: 1,
        max: 10,
        step: 1,
      },
    ],
  },
  {
    title: "Adopting",
    switches: [
      { name: "autopilot", label: "Autopilot", hint: "While it is off, every patch waits for a person." },
      {
        name: "low_risk_auto",
        label: "Adopt low-risk patches",
        hint: "On autopilot. No other risk is adopted by itself.",
      },
      {
        name: "block_high_risk",
        label: "Block high-risk patches",
        hint: "While it is off, they are tried and wait for review.",
      },
    ],
    amounts: [
      {
        name: "min_confidence",
        label: "Least confidence to adopt",
        hint: "From 0 to 1. A patch that is less sure waits for review.",
        ...SHARE,
      },
      {
        name: "max_auto_changes",
        label: "Automatic changes in a run",
        hint: "Any more wait for review.",
        min: 0,
        max: 50,
        step: 1,
      },
    ],
    hours: {
      name: "policy_windows",
      label: "Policy windows",
      hint: "Autopilot adopts only during these. With none, it does at any time.",
    },
  },
  {
    title: "Waiting longer",
    switches: [],
    amounts: [
      {
        name: "max_timeout_ms",
        label: "Longest wait (ms)",
        hint: "No patch waits longer than this.",
        min: 1000,
        max: 300_000,
        step: 1,
      },
      {
        name: "slow_connection_multiplier",
        label: "Slow connection",
        hint: "Multiplies a new wait.",
        ...MULTIPLIER,
      },
      {
        name: "peak_hours_multiplier",
        label: "In peak hours",
        hint: "Multiplies a new wait.",
        ...MULTIPLIER,
      },
      { name: "mobile_multiplier", label: "On mobile", hint: "Multiplies a new wait.", ...MULTIPLIER },
    ],
    hours: { name: "peak_hours", label: "Peak hours", hint: "When your games are known to be slow." },
  },
];
