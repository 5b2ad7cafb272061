import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { table } from "@/bench/figures";
import type { Game } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import { SAMPLE_NAMES } from "@/server/platform/samples";
import type { Site } from "./site";
import { followRun } from "./watcher";

/** The server lets games out to the internet, so the page itself is told to stay at home. */
export const STAY_HOME = `<meta http-equiv="Content-Security-Policy" content="default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:">`;
const RECORD_TABLES = ["run_events", "run_actions", "run_decisions", "run_controls"];
const COPIES = 200;

const kB = (bytes: number): string => (bytes / 1000).toFixed(0);

/** What a first and a repeat check of each game take: time, processor and storage. */
export async function measureCosts(site: Site, games: Game[]): Promise<string> {
  const { api, workspace } = site;
  const rows: (string | number)[][] = [];
  const checkTwice = async (name: string, start: () => Promise<{ runId: string }>): Promise<void> => {
    for (const turn of ["first", "repeat"]) {
      const busyBefore = site.processorMs();
      const { runId, report, wallMs } = await followRun(site, start);
      const seconds = [wallMs, site.processorMs() - busyBefore].map((ms) => (ms / 1000).toFixed(1));
      const files = await fileSizes(site, runId);
      const bytes = [files.reduce((sum, size) => sum + size, 0), await databaseBytes(site, runId)];
      rows.push([`${name}, ${turn}`, report.verdict, ...seconds, files.length, ...bytes.map(kB)]);
      console.error(rows.at(-1)?.join("\t"));
    }
  };
  const [lasting] = await site.admin`
    select ((pg_total_relation_size('runs') + pg_total_relation_size('run_figures')) / count(*))::int as bytes from runs`;
  for (const sample of SAMPLE_NAMES)
    await checkTwice(`The ${sample} sample`, () => api.games.checkSample.mutate({ workspace, sample }));
  for (const game of games)
    await withGameServer(game, { inject: STAY_HOME }, ({ url }) =>
      checkTwice(game.id, () => api.games.checkUrl.mutate({ workspace, url })),
    );
  const headings = ["Check", "Verdict", "Seconds", "Core seconds", "Files", "Files, kB", "Database, kB"];
  return `${table(headings, rows)}\n\nA seeded run, which has only its row and its tallies, takes ${lasting?.bytes} bytes.`;
}

async function fileSizes({ admin, dataDir }: Site, runId: string): Promise<number[]> {
  const [run] = await admin`select workspace_id from runs where id = ${runId}`;
  return readdirSync(join(dataDir, "evidence", run?.workspace_id, runId), {
    recursive: true,
    withFileTypes: true,
  })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
}

/** One run is lost in pages of 8 kB, so many copies of it are weighed, in tables with the same indexes. */
async function databaseBytes({ admin }: Site, runId: string): Promise<number> {
  let bytes = 0;
  for (const name of ["runs", ...RECORD_TABLES]) {
    const [key, newId] = name === "runs" ? ["id", "md5(n::text)"] : ["run_id", "row_number() over ()"];
    await admin.unsafe(`
      create temp table copies (like ${name} including indexes);
      insert into copies select copy.* from (
        select original, jsonb_build_object('id', ${newId}, 'run_id', md5(n::text)) as changes
        from generate_series(1, ${COPIES}) n, ${name} original
        where original.${key} = '${runId}' and workspace_id = (select id from workspaces)
      ) made, jsonb_populate_record(original, changes) copy`);
    const [size] = await admin.unsafe("select pg_total_relation_size('copies')::int as bytes");
    bytes += size?.bytes / COPIES;
    await admin.unsafe("drop table copies");
  }
  return bytes;
}
