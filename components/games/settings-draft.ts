import { splitTags } from "@/core/catalogue/tags";
import type { BrowserName } from "@/core/checks/browsers";
import type { NetworkName } from "@/core/checks/visit";
import { BUDGET_SECONDS, type Depth, type Device } from "@/core/evidence/report";
import type { DeclaredControl, InputSchema } from "@/core/input/input-schema";
import type { Game, Inputs } from "../api/trpc";
import type { ConditionsDraft } from "../conditions/condition-fields";

export const SETTING_NAMES = [
  "projectId",
  "devices",
  "browsers",
  "portal",
  "conditions",
  "carryState",
  "tags",
  "locale",
  "network",
  "loadLimitSeconds",
  "discoveryLimitSeconds",
  "explorationLimitSeconds",
  "depth",
  "budgetSeconds",
  "ignoredFindings",
  "inputSchema",
] as const;

export type GameSettings = Pick<Game, (typeof SETTING_NAMES)[number]>;

export interface ControlRow extends DeclaredControl {
  rowId: number;
}

export type TextSetting =
  | "tags"
  | "locale"
  | "network"
  | "loadLimit"
  | "discoveryLimit"
  | "explorationLimit"
  | "depth"
  | "budget"
  | "ignored"
  | "genre"
  | "progress"
  | "always"
  | "projectId";

/** What someone has changed in a settings form. A field left alone is absent, and so is not sent. */
export interface SettingsDraft extends Partial<Record<TextSetting, string>>, ConditionsDraft {
  devices?: Device[];
  browsers?: BrowserName[];
  controls?: ControlRow[];
}

export function draftOf(game: GameSettings): SettingsDraft {
  return {
    projectId: game.projectId,
    devices: game.devices,
    browsers: game.browsers,
    portal: game.portal,
    conditions: game.conditions,
    carryState: game.carryState,
    tags: game.tags.join(", "),
    locale: game.locale ?? "",
    network: game.network ?? "",
    loadLimit: String(game.loadLimitSeconds),
    discoveryLimit: String(game.discoveryLimitSeconds ?? ""),
    explorationLimit: String(game.explorationLimitSeconds ?? ""),
    depth: game.depth,
    budget: String(game.budgetSeconds),
    ignored: game.ignoredFindings.join(", "),
    genre: game.inputSchema?.genre ?? "",
    progress: game.inputSchema?.progress?.join("\n") ?? "",
    always: game.inputSchema?.always?.join("\n") ?? "",
    controls: game.inputSchema?.controls.map((control, rowId) => ({ ...control, rowId })) ?? [],
  };
}

export function settingsOf(draft: SettingsDraft): Inputs["games"]["update"]["settings"] {
  const { projectId, devices, browsers, portal, conditions, carryState } = draft;
  const read = <Value>(field: TextSetting, convert: (text: string) => Value): Value | undefined => {
    const text = draft[field];
    return text === undefined ? undefined : convert(text.trim());
  };
  const limit = (text: string): number | null => (text ? Number(text) : null);
  return {
    projectId,
    devices,
    browsers,
    portal,
    conditions,
    carryState,
    tags: read("tags", splitTags),
    locale: read("locale", (text) => text || null),
    network: read("network", (text) => (text || null) as NetworkName | null),
    loadLimitSeconds: read("loadLimit", Number),
    discoveryLimitSeconds: read("discoveryLimit", limit),
    explorationLimitSeconds: read("explorationLimit", limit),
    depth: read("depth", (text) => text as Depth),
    // Its field is hidden at other depths, where an empty one must not stand in the way.
    budgetSeconds: read("budget", (text) => (text ? Number(text) : BUDGET_SECONDS.default)),
    ignoredFindings: read("ignored", (text) => splitTags(text.replaceAll(" ", ","))),
    inputSchema: inputSchemaOf(draft),
  };
}

function linesOf(text = ""): string[] | undefined {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  return lines.length > 0 ? lines : undefined;
}

function inputSchemaOf(draft: SettingsDraft): InputSchema | null | undefined {
  if ([draft.genre, draft.controls, draft.progress, draft.always].every((field) => field === undefined))
    return undefined;
  const genre = draft.genre?.trim() || undefined;
  const [progress, always] = [linesOf(draft.progress), linesOf(draft.always)];
  const controls = (draft.controls ?? []).map(({ kind, input, name }) => ({
    kind,
    input: input || (kind === "key" ? "" : "center"),
    name: name || undefined,
  }));
  return genre || progress || always || controls.length > 0 ? { genre, controls, progress, always } : null;
}
