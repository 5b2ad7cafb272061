import { splitTags } from "@/core/catalogue/tags";
import type { NetworkName } from "@/core/checks/visit";
import type { Device } from "@/core/evidence/report";
import type { DeclaredControl, InputSchema } from "@/core/input/input-schema";
import type { Game, Inputs } from "../api/trpc";
import type { ConditionsDraft } from "../conditions/condition-fields";

export const SETTING_NAMES = [
  "projectId",
  "devices",
  "portal",
  "conditions",
  "carryState",
  "tags",
  "locale",
  "network",
  "loadLimitSeconds",
  "discoveryLimitSeconds",
  "explorationLimitSeconds",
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
  | "ignored"
  | "genre"
  | "projectId";

/** What someone has changed in a settings form. A field left alone is absent, and so is not sent. */
export interface SettingsDraft extends Partial<Record<TextSetting, string>>, ConditionsDraft {
  devices?: Device[];
  controls?: ControlRow[];
}

export function draftOf(game: GameSettings): SettingsDraft {
  return {
    projectId: game.projectId,
    devices: game.devices,
    portal: game.portal,
    conditions: game.conditions,
    carryState: game.carryState,
    tags: game.tags.join(", "),
    locale: game.locale ?? "",
    network: game.network ?? "",
    loadLimit: String(game.loadLimitSeconds),
    discoveryLimit: String(game.discoveryLimitSeconds ?? ""),
    explorationLimit: String(game.explorationLimitSeconds ?? ""),
    ignored: game.ignoredFindings.join(", "),
    genre: game.inputSchema?.genre ?? "",
    controls: game.inputSchema?.controls.map((control, rowId) => ({ ...control, rowId })) ?? [],
  };
}

export function settingsOf(draft: SettingsDraft): Inputs["games"]["update"]["settings"] {
  const { projectId, devices, portal, conditions, carryState, genre, controls } = draft;
  const read = <Value>(field: TextSetting, convert: (text: string) => Value): Value | undefined => {
    const text = draft[field];
    return text === undefined ? undefined : convert(text.trim());
  };
  const limit = (text: string): number | null => (text ? Number(text) : null);
  return {
    projectId,
    devices,
    portal,
    conditions,
    carryState,
    tags: read("tags", splitTags),
    locale: read("locale", (text) => text || null),
    network: read("network", (text) => (text || null) as NetworkName | null),
    loadLimitSeconds: read("loadLimit", Number),
    discoveryLimitSeconds: read("discoveryLimit", limit),
    explorationLimitSeconds: read("explorationLimit", limit),
    ignoredFindings: read("ignored", (text) => splitTags(text.replaceAll(" ", ","))),
    inputSchema: genre === undefined && !controls ? undefined : inputSchemaOf(genre?.trim(), controls ?? []),
  };
}

function inputSchemaOf(genre: string | undefined, rows: ControlRow[]): InputSchema | null {
  const controls = rows.map(({ kind, input, name }) => ({
    kind,
    input: input || (kind === "key" ? "" : "center"),
    name: name || undefined,
  }));
  return genre || controls.length > 0 ? { genre: genre || undefined, controls } : null;
}
