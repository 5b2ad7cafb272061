import { isDeepStrictEqual } from "node:util";
import { type OwnCells, withCells } from "@/core/catalogue/own-columns";
import { MAX_TAGS, sortedOnce, TOO_MANY_TAGS } from "@/core/catalogue/tags";
import type { Device } from "@/core/evidence/report";
import type { ListedGame, ListRow } from "@/core/import/parse-list";
import { spellingsOf } from "@/core/network/target-url";
import { plainName } from "@/core/text/names";
import type { Game, Project } from "@/db/schema/catalogue";
import type { Config } from "@/server/platform/config";
import { addressTarget, nameFor } from "../games/targets";

/** A game as it will be after the import. */
export interface PlannedGame {
  target: string;
  name: string;
  project: string;
  tags: string[];
  devices: Device[];
  isNameGuessed: boolean;
  columns: OwnCells;
}

export type PlannedRow = { line: number } & (
  | { action: "add" | "update" | "unchanged"; game: PlannedGame }
  | { action: "repeat" | "skipped" | "error"; text: string; reason: string }
);

export interface Catalogue {
  games: Game[];
  projects: Project[];
  cells: Map<string, OwnCells>;
  /** For new games whose rows name none. */
  defaultProject: Project;
}

/** A known address updates its game: what a row gives replaces what was there, except that tags are added. */
export function planImport(
  config: Config,
  rows: ListRow[],
  { games, projects, cells, defaultProject }: Catalogue,
): PlannedRow[] {
  const projectNames = new Map(projects.map(({ id, name }) => [id, name]));
  const exactNames = new Set(projectNames.values());
  const spellings = new Map(projects.map(({ name }) => [plainName(name), name]));
  const known = new Map<string, PlannedGame>(
    games.map(({ id, target, name, projectId, tags, devices, isNameGuessed }) => [
      target,
      {
        target,
        name,
        project: projectNames.get(projectId) ?? "",
        tags,
        devices,
        isNameGuessed,
        columns: cells.get(id) ?? {},
      },
    ]),
  );
  const titles = new Map([...cells.values()].flatMap(Object.keys).map((title) => [plainName(title), title]));
  const firstLines = new Map<string, number>();

  const spelt = (project: string): string => {
    const name = exactNames.has(project) ? project : (spellings.get(plainName(project)) ?? project);
    if (!spellings.has(plainName(name))) spellings.set(plainName(name), name);
    return name;
  };

  const plan = (line: number, listed: ListedGame): PlannedRow => {
    const target = addressTarget(config, listed.url);
    const addresses = spellingsOf(target);
    const before = addresses.map((address) => known.get(address)).find(Boolean);
    const first = (before ? [before.target] : addresses)
      .map((address) => firstLines.get(address))
      .find(Boolean);
    if (first) return { line, action: "repeat", text: target, reason: `The same address as line ${first}.` };
    const game: PlannedGame = {
      target: before?.target ?? target,
      name: listed.name ?? before?.name ?? nameFor(target),
      project: listed.project ? spelt(listed.project) : (before?.project ?? defaultProject.name),
      tags: sortedOnce([...(before?.tags ?? []), ...listed.tags]),
      devices: listed.devices ?? before?.devices ?? ["desktop"],
      isNameGuessed: listed.name === undefined && (before?.isNameGuessed ?? true),
      columns: withCells(before?.columns ?? {}, listed.columns ?? {}, titles),
    };
    if (game.tags.length > MAX_TAGS) throw new Error(TOO_MANY_TAGS);
    firstLines.set(game.target, line);
    if (!before) return { line, action: "add", game };
    return { line, action: isDeepStrictEqual(before, game) ? "unchanged" : "update", game };
  };

  return rows.map((row) => {
    const { line } = row;
    if ("skipped" in row) return { line, action: "skipped", text: row.text, reason: row.skipped };
    if ("error" in row) return { line, action: "error", text: row.text, reason: row.error };
    try {
      return plan(line, row.game);
    } catch (error) {
      return { line, action: "error", text: row.game.url.slice(0, 200), reason: (error as Error).message };
    }
  });
}
