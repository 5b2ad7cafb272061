import { setTimeout } from "node:timers/promises";
import { median, table } from "@/bench/figures";
import { periodsOf } from "@/core/catalogue/figures";
import { iso } from "@/core/values/time";
import type { Site } from "./site";
import { viewsOf } from "./views";

/** Past the five executions after which PostgreSQL may settle on a generic plan. */
const WARM_UPS = 6;
const MAX_RATIO = 2;
const MAX_P95_MS = 300;

/** Times every view on both sites in turn, one request at a time, from asking to the last byte. */
export async function timeLists(tenth: Site, full: Site, repeats: number): Promise<string> {
  await Promise.all([tenth, full].map(verifyTallies));
  const [smallPaths, paths] = await Promise.all([viewsOf(tenth), viewsOf(full)]);
  const rows: string[][] = [];
  for (const [name, path] of paths) {
    const [small, large]: [number[], number[]] = [[], []];
    for (let turn = -WARM_UPS; turn < repeats; turn++) {
      const times = [await timeRequest(tenth, smallPaths.get(name)), await timeRequest(full, path)] as const;
      if (turn < 0) continue;
      small.push(times[0]);
      large.push(times[1]);
    }
    const ratio = median(large) / median(small);
    const p95 = large.toSorted((a, b) => a - b)[Math.ceil(0.95 * repeats) - 1] ?? Number.NaN;
    const missed = [ratio > MAX_RATIO && "ratio", p95 >= MAX_P95_MS && "time"].filter(Boolean).join(", ");
    const times = [median(small), median(large), p95].map((ms) => ms.toFixed(0));
    rows.push([name, ...times, ratio.toFixed(1), missed]);
    console.error(rows.at(-1)?.join("\t"));
  }
  const views = table(
    ["View", "A tenth: median ms", "Median ms", "95th percentile ms", "Ratio", "Missed"],
    rows,
  );
  return `${views}\n\n${await timeTagging(full)}`;
}

/** The costliest change to a catalogue, since every game's figures move with it. */
async function timeTagging({ api, admin, workspace }: Site): Promise<string> {
  const gameIds = await api.catalogue.matchingIds.query({ workspace });
  const startedAt = performance.now();
  let isDone = false;
  const tagging = api.catalogue.tag.mutate({ workspace, gameIds, add: ["every"] }).finally(() => {
    isDone = true;
  });
  const waits: number[] = [];
  while (!isDone) {
    const askedAt = performance.now();
    // The lock that a verdict takes.
    await admin`select from monitors for update`;
    waits.push(performance.now() - askedAt);
    await setTimeout(100);
  }
  await tagging;
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  return `Adding a tag to every game took ${seconds} s. Meanwhile a verdict would have waited ${median(waits).toFixed(0)} ms at the median, and ${Math.max(...waits).toFixed(0)} ms at most.`;
}

async function timeRequest({ url, headers }: Site, path: string | undefined): Promise<number> {
  const startedAt = performance.now();
  const response = await fetch(url + path, { headers, redirect: "manual" });
  const body = await response.text();
  const ms = performance.now() - startedAt;
  // A page that fails after its first bytes still has status 200, and marks the failed part with a digest.
  if (response.status !== 200 || body.includes("data-dgst"))
    throw new Error(`${path} failed, with status ${response.status}: ${body.slice(0, 300)}`);
  return ms;
}

/** A fast dashboard of the wrong runs would prove nothing. */
async function verifyTallies({ api, admin, workspace }: Site): Promise<void> {
  const { total } = await api.dashboard.figures.query({ workspace, range: "90d", tag: "html5" });
  const [counted] = await admin`
    select count(*)::int as broken from runs join games on games.id = game_id
    where 'html5' = any(tags) and verdict = 'broken' and confirms_run_id is null
      and runs.created_at >= ${iso(periodsOf("90d", Date.now()).from)}`;
  if (counted?.broken !== total.broken)
    throw new Error(`The dashboard has ${total.broken} broken runs, and the table ${counted?.broken}.`);
}
