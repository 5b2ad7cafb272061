import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { median, table } from "@/bench/figures";
import type { Report } from "@/core/evidence/report";
import { packageRoot } from "@/server/platform/package-root";
import { samplePath } from "@/server/platform/samples";
import type { Site } from "./site";
import { followRun } from "./watcher";

interface Timing {
  wallMs: number;
  report: Report;
}

/** First checks of the working sample, by the command and by the server in turn. */
export async function compareWithBare(site: Site, pairs: number): Promise<string> {
  const [bare, served]: [Timing[], Timing[]] = [[], []];
  for (let pair = 1; pair <= pairs; pair++) {
    bare.push(await checkBare(join(site.dataDir, `bare-${pair}`)));
    served.push(await checkServed(site));
    console.error(
      `Pair ${pair}: ${[bare, served].map((list) => list.at(-1)?.wallMs.toFixed(0)).join(" and ")} ms`,
    );
  }
  if ([...bare, ...served].some(({ report }) => report.verdict !== "playable"))
    throw new Error("The working sample was not always playable, so its checks cannot be compared.");

  const row = (name: string, ofBare: (one: Timing) => number, ofServed = ofBare): string[] => {
    const [before, after] = [median(bare.map(ofBare)), median(served.map(ofServed))];
    const seconds = [before, after].map((ms) => (ms / 1000).toFixed(2));
    return [name, ...seconds, `${(100 * (after / before - 1)).toFixed(1)}%`];
  };
  const wall = ({ wallMs }: Timing): number => wallMs;
  const agent = ({ report }: Timing): number => report.durationMs;
  return table(
    [`Medians of ${pairs}`, "Bare, s", "Server, s", "Added"],
    [
      row("Whole", wall),
      row("The agent alone", agent),
      row("The server's whole, to the bare agent alone", agent, wall),
    ],
  );
}

async function checkBare(out: string): Promise<Timing> {
  const args = [join(packageRoot(), "dist/main.js"), "check", samplePath("working"), "--json", "--out", out];
  // As the server is, it is kept from any model or pool that this shell names.
  const env = { ...process.env, BROWSERLESS_URLS: "" };
  const startedAt = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [...args, "--no-model"], { env });
  return { wallMs: performance.now() - startedAt, report: JSON.parse(stdout) };
}

async function checkServed(site: Site): Promise<Timing> {
  const { api, workspace } = site;
  const run = await followRun(site, () => api.games.checkSample.mutate({ workspace, sample: "working" }));
  // Otherwise the next check would start from this one's route, which the bare command has not got.
  await api.games.delete.mutate({ workspace, gameId: run.gameId });
  return run;
}
