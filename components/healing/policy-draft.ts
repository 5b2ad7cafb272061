import type { HealingPolicy, PolicyOverrides } from "@/core/patches/policy";
import type { WindowRow } from "../schedules/schedule-draft";

type Named<Value> = {
  [Name in keyof HealingPolicy]: HealingPolicy[Name] extends Value ? Name : never;
}[keyof HealingPolicy];
export type Switch = Named<boolean>;
export type Amount = Named<number>;
export type Hours = "policy_windows" | "peak_hours";

/** The form as typed. What is empty or absent is inherited. */
export interface PolicyDraft {
  values: Partial<Record<Switch | Amount | "time_zone", string>>;
  hours: Partial<Record<Hours, WindowRow[]>>;
  synonyms: string;
}

export function draftOf({
  synonyms = [],
  policy_windows,
  peak_hours,
  ...values
}: PolicyOverrides): PolicyDraft {
  const rows = (windows: PolicyOverrides[Hours]): WindowRow[] | undefined =>
    windows?.map((window, rowId) => ({ rowId, window }));
  return {
    values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value ?? "")])),
    hours: { policy_windows: rows(policy_windows), peak_hours: rows(peak_hours) },
    synonyms: synonyms.map((words) => words.join(", ")).join("\n"),
  };
}

export function overridesOf(
  { values, hours, synonyms }: PolicyDraft,
  inherited: HealingPolicy,
): PolicyOverrides {
  const read = (name: string, text: string): unknown => {
    const kind = typeof inherited[name as keyof HealingPolicy];
    return kind === "boolean" ? text === "true" : kind === "number" ? Number(text) : text.trim();
  };
  const typed = Object.entries(values).filter(([, text]) => text?.trim());
  const lists = synonyms
    .split("\n")
    .map((line) => line.split(/[,，、]/).flatMap((word) => word.trim() || []))
    .filter((words) => words.length > 0);
  return {
    ...Object.fromEntries(typed.map(([name, text]) => [name, read(name, text)])),
    policy_windows: hours.policy_windows?.map(({ window }) => window),
    peak_hours: hours.peak_hours?.map(({ window }) => window),
    synonyms: lists.length > 0 ? lists : undefined,
  };
}
