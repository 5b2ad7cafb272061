import { splitTags } from "@/core/catalogue/tags";
import type { Depth } from "@/core/evidence/report";
import type { Coverage } from "@/core/schedule/coverage";
import type { Maintenance } from "@/core/schedule/maintenance";
import type { FilterChoices, Schedule } from "../api/monitoring";

export const UNITS = { minutes: 1, hours: 60, days: 24 * 60 };
export type Unit = keyof typeof UNITS;
export type MaintenanceWindow = Maintenance["windows"][number];

export interface WindowRow {
  rowId: number;
  window: MaintenanceWindow;
}

/** The form as typed. It keeps what the choices not taken were given, so that switching back loses nothing. */
export interface ScheduleDraft {
  name: string;
  by: Coverage["by"];
  projectId: string;
  tags: string;
  gameIds: string[];
  repeat: "interval" | "cron";
  every: string;
  unit: Unit;
  cron: string;
  spread: string;
  timeZone: string;
  probe: string;
  depth: Depth | "";
  budget: string;
  windows: WindowRow[];
}

export interface DraftProps {
  draft: ScheduleDraft;
  onChange(change: Partial<ScheduleDraft>): void;
}

/** An interval in the largest unit that divides it. */
export function inUnits(minutes: number): [count: number, unit: Unit] {
  const unit = (["days", "hours"] as const).find((one) => minutes % UNITS[one] === 0) ?? "minutes";
  return [minutes / UNITS[unit], unit];
}

type Settings = Pick<
  Schedule,
  "name" | "covers" | "cadence" | "timeZone" | "windows" | "probeMinutes" | "depth" | "budgetSeconds"
>;

/** A schedule's settings, or those that a new one starts with. */
export function storedOf(schedule: Schedule | undefined): Settings {
  const {
    name = "",
    covers = { by: "all" },
    cadence = { everyMinutes: 60 },
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
    windows = [],
    probeMinutes = null,
    depth = null,
    budgetSeconds = null,
  } = schedule ?? {};
  return { name, covers, cadence, timeZone, windows, probeMinutes, depth, budgetSeconds };
}

export function draftOf(schedule: Settings, choices: FilterChoices): ScheduleDraft {
  const { covers, cadence } = schedule;
  const [every, unit] = inUnits("everyMinutes" in cadence ? cadence.everyMinutes : 60);

  return {
    name: schedule.name,
    by: covers.by,
    projectId: covers.by === "project" ? covers.projectId : (choices.projects[0]?.id ?? ""),
    tags: covers.by === "tags" ? covers.tags.join(", ") : "",
    gameIds: covers.by === "games" ? covers.gameIds : [],
    repeat: "cron" in cadence ? "cron" : "interval",
    every: String(every),
    unit,
    cron: "cron" in cadence ? cadence.cron : "0 6 * * *",
    spread: String("cron" in cadence ? cadence.spreadMinutes : 30),
    timeZone: schedule.timeZone,
    probe: String(schedule.probeMinutes ?? ""),
    depth: schedule.depth ?? "",
    budget: String(schedule.budgetSeconds ?? ""),
    windows: schedule.windows.map((window, rowId) => ({ rowId, window })),
  };
}

export function coverageOf({ by, projectId, tags, gameIds }: ScheduleDraft): Coverage {
  if (by === "project") return { by, projectId };
  if (by === "tags") return { by, tags: splitTags(tags) };
  return by === "games" ? { by, gameIds } : { by };
}

export function timetableOf(draft: ScheduleDraft): Pick<Settings, "cadence" | "timeZone" | "windows"> {
  const cadence =
    draft.repeat === "cron"
      ? { cron: draft.cron, spreadMinutes: Number(draft.spread) }
      : { everyMinutes: Number(draft.every) * UNITS[draft.unit] };
  return { cadence, timeZone: draft.timeZone.trim(), windows: draft.windows.map(({ window }) => window) };
}

export function mayBeDeep({ depth }: ScheduleDraft): boolean {
  return depth === "" || depth === "deep";
}

export function settingsOf(draft: ScheduleDraft): Settings {
  return {
    ...timetableOf(draft),
    name: draft.name,
    covers: coverageOf(draft),
    probeMinutes: draft.probe ? Number(draft.probe) : null,
    depth: draft.depth || null,
    budgetSeconds: draft.budget && mayBeDeep(draft) ? Number(draft.budget) : null,
  };
}
