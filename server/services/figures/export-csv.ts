import { stringify } from "csv-stringify/sync";
import { cellOf } from "@/core/catalogue/own-columns";
import { browserOf } from "@/core/checks/variants";
import { type GameListFilter, listStatuses } from "../games/list-games";
import { type IncidentFilter, listIncidents } from "../incidents/list-incidents";
import { listRuns, type RunFilter } from "../runs/list-runs";
import { inScope, type Scope } from "../scope";
import { workspaceUrl } from "../workspaces/current-workspace";
import { type FigureFilter, getFigures } from "./get-figures";

const MAX_ROWS = 20_000;

export interface Csv {
  text: string;
  rows: number;
  /** More rows matched than a file may hold. */
  truncated: boolean;
}

/** A cell that a spreadsheet would run as a formula gets a quote before it, and the BOM tells Excel the encoding. */
function csv<Row extends object>(
  rows: Row[],
  columns: ((keyof Row & string) | { key: string; header: string })[],
  truncated = false,
): Csv {
  const cast = { boolean: String, object: (list: object) => Object.values(list).join(" ") };
  const text = stringify(rows, {
    header: true,
    columns,
    cast,
    bom: true,
    escape_formulas: true,
    quoted_string: true,
  });
  return { text, rows: rows.length, truncated };
}

export async function exportRuns(scope: Scope, filter: RunFilter): Promise<Csv> {
  const { runs, nextCursor } = await listRuns(scope, { ...filter, limit: MAX_ROWS });
  const pages = await inScope(scope, (tx) => workspaceUrl(scope, tx));
  const rows = runs.flatMap((run) => [
    run,
    ...run.confirmations.map((second) => ({ ...second, gameName: run.gameName })),
  ]);
  return csv(
    rows.map((run) => ({
      ...run,
      browser: browserOf(run.condition),
      kind: run.fullRunId ? "short" : "full",
      url: `${pages}/runs/${run.id}`,
    })),
    [
      "id",
      "createdAt",
      "gameId",
      "gameName",
      "device",
      "trigger",
      "confirmsRunId",
      "status",
      "verdict",
      "flaky",
      "summary",
      "findingCodes",
      "firstFrameMs",
      "frameMs",
      "durationMs",
      "condition",
      "furtherTemplateName",
      "browser",
      "kind",
      "url",
    ],
    nextCursor !== null,
  );
}

export async function exportGames(scope: Scope, filter: GameListFilter): Promise<Csv> {
  const rows = await listStatuses(scope, { ...filter, limit: MAX_ROWS + 1 });
  // A title such as "status" must not stand in for Playproof's own column.
  const titles = [...new Set(rows.flatMap(({ columns }) => Object.keys(columns)))].sort();
  return csv(
    rows
      .slice(0, MAX_ROWS)
      .map((row) => ({ ...row, own: titles.map((title) => cellOf(row.columns, title)) })),
    [
      "id",
      "name",
      "target",
      "projectName",
      "tags",
      "devices",
      "status",
      "reason",
      "checkedAt",
      "runUrl",
      ...titles.map((header, index) => ({ key: `own[${index}]`, header })),
    ],
    rows.length > MAX_ROWS,
  );
}

export async function exportIncidents(scope: Scope, filter: IncidentFilter): Promise<Csv> {
  const { incidents, nextCursor } = await listIncidents(scope, { ...filter, limit: MAX_ROWS });
  const pages = await inScope(scope, (tx) => workspaceUrl(scope, tx));
  return csv(
    incidents.map((incident) => ({
      ...incident,
      gameNames: incident.gameNames.join(", "),
      url: `${pages}/incidents/${incident.id}`,
    })),
    [
      "id",
      "kind",
      "title",
      "cause",
      "gameCount",
      "openedAt",
      "closedAt",
      "outcome",
      "acknowledgedBy",
      "gameNames",
      "owner",
      "waitingOnPartner",
      "url",
    ],
    nextCursor !== null,
  );
}

export async function exportFigures(scope: Scope, filter: FigureFilter): Promise<Csv> {
  const { periods } = await getFigures(scope, filter);
  return csv(periods, [
    "from",
    "to",
    "playable",
    "degraded",
    "broken",
    "inconclusive",
    "playableShare",
    "loadP50",
    "loadP95",
    "frameP50",
    "frameP95",
  ]);
}
