import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { median, table } from "@/bench/figures";
import type { Report } from "@/core/evidence/report";
import { FORGE_TOKEN, startForge } from "@/e2e/support/forges";
import { gitHubJob } from "@/e2e/support/pipelines";
import { packageRoot } from "@/server/platform/package-root";
import { samplePath } from "@/server/platform/samples";
import type { Site } from "./site";

const GATE = `fail_on: degraded, new-error
bytes: +10%
build_bytes: 1 MB
time_to_play: 1 min
frame_cost: 100 ms
memory: 500 MB
new_errors: 0
lost_controls: 0
lost_places: 0
approve_pictures: true`;

/** A pull request's whole job, from the command's start to its exit, against the time that its check was played for. */
export async function timeGate(site: Site, count: number): Promise<string> {
  const forge = await startForge();
  const gateFile = join(site.dataDir, "gate.yaml");
  writeFileSync(gateFile, GATE);
  const key = site.headers.authorization?.replace("Bearer ", "") ?? "";
  const args = [
    "check",
    samplePath("working"),
    "--server",
    site.url,
    "--key",
    key,
    "--game",
    "Gated",
    "--gate",
    gateFile,
    "--json",
  ];

  async function push(index: number): Promise<{ wallMs: number; ownMs: number }> {
    const commit = index.toString(16).padStart(40, "a");
    forge.heads[1] = commit;
    const job = gitHubJob(
      site.dataDir,
      forge.origin,
      index === 0 ? { branch: "main", commit } : { branch: "work", commit, pull: 1 },
    );
    const env = { ...process.env, ...job, PLAYPROOF_GITHUB_TOKEN: FORGE_TOKEN };
    const startedAt = performance.now();
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [join(packageRoot(), "dist/main.js"), ...args],
      { env },
    );
    const report: Report = JSON.parse(stdout);
    return { wallMs: performance.now() - startedAt, ownMs: report.durationMs };
  }

  try {
    await push(0);
    const jobs = [];
    for (let index = 1; index <= count; index++) jobs.push(await push(index));
    if (forge.statuses.length !== count + 1) throw new Error("Not every job posted its status.");
    const seconds = (times: number[]): string => (median(times) / 1000).toFixed(2);
    const added = median(jobs.map(({ wallMs, ownMs }) => wallMs / ownMs - 1));
    return table(
      [`Medians of ${count}`, "The check alone, s", "The whole job, s", "Added"],
      [
        [
          "A pull request's gate",
          seconds(jobs.map(({ ownMs }) => ownMs)),
          seconds(jobs.map(({ wallMs }) => wallMs)),
          `${(100 * added).toFixed(1)}%`,
        ],
      ],
    );
  } finally {
    forge.close();
  }
}
