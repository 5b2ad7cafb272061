import { join } from "node:path";
import { Command } from "commander";
import pLimit from "p-limit";
import type { Browser } from "playwright-core";
import { positiveCount, runBenchmark, typedPath } from "@/bench/command-line";
import { table } from "@/bench/figures";
import { withBrowser } from "@/bench/games/agent-runner";
import { describeStep } from "@/core/template/describe";
import { withRun } from "@/server/agent/run";
import { openVisit, takeFirstPass } from "@/server/agent/template/first-pass";
import { serveBuild } from "@/server/platform/builds/serve-build";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { buildGallery } from "./build-gallery";
import { CASES, type FormCase } from "./cases";

/** `wrong`: the steps said that they passed, and the library holds another value. */
type Result = "right" | "failed" | "wrong";

interface Flags {
  only?: string;
  out?: string;
  concurrency: number;
}

const nameOf = ({ library, widget, steps }: FormCase): string =>
  `${library} ${widget}: ${steps.map(describeStep).join(", ")}`;

function resultOf({ truth }: FormCase, passed: boolean, held: unknown): Result {
  if (truth === null) return passed ? "wrong" : "right";
  if (!passed) return "failed";
  return held === truth ? "right" : "wrong";
}

async function tryCase(browser: Browser, base: string, one: FormCase, flags: Flags): Promise<Result> {
  const url = new URL(`${one.library}.html?widget=${encodeURIComponent(one.widget)}`, base).href;
  const files = flags.out
    ? folderEvidence(join(flags.out, nameOf(one).replace(/\W+/g, "-")))
    : { write: async () => undefined };
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  const conditions = { device: "desktop", seed: 1, epochMs: Date.now(), drawsInWorker: false } as const;
  return withRun({ browser, url, files, egress }, conditions, async (run) => {
    const { passed, outcomes } = await takeFirstPass(
      run,
      await openVisit(run, "visit", true),
      { steps: one.steps, secrets: [], repeatable: false },
      false,
    );
    const [shown] = browser.contexts().flatMap((context) => context.pages());
    const truth = await shown?.evaluate(() => Reflect.get(window, "truth"));
    const result = resultOf(one, passed, truth);
    const last = outcomes.at(-1);
    console.error(
      `${result} in ${last?.durationMs} ms: ${nameOf(one)}. ${last?.failure?.message ?? `It holds ${truth}.`}`,
    );
    return result;
  }).finally(() => egress.close());
}

async function measure(flags: Flags): Promise<void> {
  const cases = CASES.filter((one) => new RegExp(flags.only ?? "").test(nameOf(one)));
  const libraries = [...new Set(cases.map(({ library }) => library))];
  const gallery = await serveBuild(join(await buildGallery(libraries), `${libraries[0]}.html`));
  const results = await withBrowser((browser) =>
    pLimit(flags.concurrency).map(cases, async (one) => ({
      ...one,
      result: await tryCase(await browser(), gallery.url, one, flags),
    })),
  ).finally(() => gallery.close());

  const rows = [...libraries, "All"].map((name) => {
    const own = results.filter(({ library }) => name === "All" || library === name);
    const share = (isPossible: boolean): string => {
      const asked = own.filter(({ truth }) => (truth !== null) === isPossible);
      return `${asked.filter(({ result }) => result === "right").length} of ${asked.length}`;
    };
    return [name, share(true), share(false), String(own.filter(({ result }) => result === "wrong").length)];
  });
  console.log(table(["Library", "Value set", "Impossible value refused", "Passed with a wrong value"], rows));
}

await runBenchmark(
  new Command("npm run bench:forms --")
    .option("--only <pattern>", "only the cases whose names match")
    .option("--out <dir>", "keep each case's pictures", typedPath)
    .option("--concurrency <n>", "cases at once", positiveCount, 1)
    .action(measure),
);
