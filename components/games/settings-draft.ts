import type { DeclaredControl, InputSchema } from "@/core/input-schema";
import type { Device } from "@/core/report";
import type { Game } from "../api/trpc";

export interface ControlRow extends DeclaredControl {
  rowId: number;
}

/** What someone has changed in a settings form. A field left alone is absent, and so is not sent. */
export interface SettingsDraft {
  projectId?: string;
  devices?: Device[];
  loadLimit?: string;
  genre?: string;
  controls?: ControlRow[];
}

type Settings = Partial<Pick<Game, "projectId" | "devices" | "loadLimitSeconds" | "inputSchema">>;

export function draftOf(game: Game): SettingsDraft {
  return {
    projectId: game.projectId,
    devices: game.devices,
    loadLimit: String(game.loadLimitSeconds),
    genre: game.inputSchema?.genre ?? "",
    controls: game.inputSchema?.controls.map((control, rowId) => ({ ...control, rowId })) ?? [],
  };
}

export function settingsOf({ projectId, devices, loadLimit, genre, controls }: SettingsDraft): Settings {
  return {
    projectId,
    devices,
    loadLimitSeconds: loadLimit === undefined ? undefined : Number(loadLimit),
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
