import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import { runAgent } from "@/bench/games/agent-runner";
import type { Game } from "@/bench/games/corpus";
import { type Download, type Tampering, withGameServer } from "@/bench/games/game-server";
import { processorMsOf } from "@/bench/load/processes";
import { changesSince } from "@/core/changes/changes";
import { plays } from "@/core/checks/check-plan";
import type { Report } from "@/core/evidence/report";
import { playFixedScript } from "./fixed-script";

export interface RepeatTiming {
  id: string;
  engine: string;
  verdict: Report["verdict"];
  scriptMs: number;
  firstMs: number;
  /** The rest are absent if the first check did not pass. */
  repeat?: { kind: Report["kind"]; reason: string; wallMs: number; coreMs: number; sent: number };
  otherCoreMs?: number;
  /** For each fault that was put in: whether the repeat went on to a full check. */
  noticed?: Record<string, boolean>;
  /** What a full check of the unchanged game would put in the inbox. */
  noise?: string[];
}

async function costOf<T>(work: () => Promise<T>): Promise<{ result: T; wallMs: number; coreMs: number }> {
  const [coreBefore, startedAt] = [processorMsOf(process.pid), performance.now()];
  const result = await work();
  const wallMs = performance.now() - startedAt;
  return { result, wallMs, coreMs: processorMsOf(process.pid) - coreBefore };
}

async function repeatByOther(checkout: string, url: string, folder: string): Promise<number | undefined> {
  const child = fork(join(import.meta.dirname, "other-repeat.ts"), [url, folder], {
    cwd: checkout,
    execArgv: ["--import", "tsx"],
  });
  const readings: number[] = [];
  child.on("message", () => {
    readings.push(processorMsOf(child.pid ?? 0));
    child.send("go on");
  });
  await once(child, "exit");
  const [before, after] = readings;
  return before === undefined || after === undefined ? undefined : after - before;
}

function faultsFor(game: Game, downloads: Download[]): Record<string, Tampering> {
  const paths = downloads.filter(({ status }) => status === 200).map(({ path }) => path);
  const script = paths.findLast((path) => path.endsWith(".js"));
  const file = script && relative("/", decodeURI(script));
  const last = paths.at(-1);
  return {
    "A script in the page": {
      inject:
        '<script>addEventListener("keydown", (event) => event.stopImmediatePropagation(), true)</script>',
    },
    ...(file && {
      "A changed script": {
        replaced: {
          file,
          contents: Buffer.concat([readFileSync(join(game.folder, file)), Buffer.from(";void 0")]),
        },
      },
    }),
    ...(last && { "The last file asked for is gone": { missing: last } }),
  };
}

/** The full check that follows is the one that the accuracy benchmark measures, so it is not played out. */
async function isNoticed(browser: Browser, url: string, folder: string, previous: string): Promise<boolean> {
  const noticed = new AbortController();
  await runAgent(browser, url, folder, {
    previous,
    isScheduled: true,
    signal: noticed.signal,
    onEvent: (event) =>
      event.type === "decision" && event.decision.decision === "Make a full check" && noticed.abort(),
  }).then(
    ({ kind }) => kind === "full" && noticed.abort(),
    (error) => noticed.signal.aborted || Promise.reject(error),
  );
  return noticed.signal.aborted;
}

/** The fixed script, a first check, and what a schedule would make next, one after another on the same server. */
export function timeRepeats(
  browser: Browser,
  game: Game,
  scratch: string,
  other?: string,
): Promise<RepeatTiming> {
  const tampering: Tampering = {};
  return withGameServer(game, tampering, async ({ url, downloads }) => {
    const folder = (name: string): string => join(scratch, game.id, name);
    const script = await costOf(() => playFixedScript(browser, url));
    downloads.length = 0;
    const first = await costOf(() => runAgent(browser, url, folder("first")));
    const { verdict, footprint } = first.result;
    const timing = {
      id: game.id,
      engine: game.engine,
      verdict,
      scriptMs: script.wallMs,
      firstMs: first.wallMs,
    };
    if (!plays(verdict) || !footprint) return timing;
    const faults = faultsFor(game, downloads.splice(0));

    const previous = folder("first");
    const { result, ...cost } = await costOf(() =>
      runAgent(browser, url, folder("repeat"), { previous, isScheduled: true }),
    );
    const reason = result.decisions.find(({ decision }) => decision === "Make a full check")?.reasoning ?? "";
    const repeat = { kind: result.kind, reason, ...cost, sent: downloads.length };
    const full = result.footprint ? result : await runAgent(browser, url, folder("full"), { previous });
    const noise =
      full.footprint &&
      changesSince(footprint, full.footprint, []).map(({ kind, value }) => `${kind} ${value}`);
    const otherCoreMs = other ? await repeatByOther(other, url, folder("other")) : undefined;

    const noticed: Record<string, boolean> = {};
    for (const [name, fault] of Object.entries(faults)) {
      Object.assign(tampering, { inject: undefined, replaced: undefined, missing: undefined }, fault);
      noticed[name] = await isNoticed(browser, url, folder("fault"), previous);
    }
    return { ...timing, repeat, otherCoreMs, noticed, noise };
  });
}
