import { join } from "node:path";
import pLimit from "p-limit";
import { type Revision, revisionAt } from "@/core/builds/revision";
import type { Report } from "@/core/evidence/report";
import type { ModelConfig } from "@/server/platform/model/model-config";
import { BrowserSession } from "../browser-session";
import { type Job, readJob } from "../ci/environment";
import { messageOf, UsageError } from "../exit-status";
import { interruptible } from "../interrupt";
import { ProgressDisplay } from "../terminal/progress-display";
import { checkTarget } from "./check-target";
import type { Checked } from "./checked";
import { concludeChecks } from "./conclude";
import { type CheckFlags, flagName } from "./flags";
import type { PlannedCheck } from "./plan";
import { printReport } from "./print-report";

const SERVER_ONLY = ["key", "game", "label", "wait", "approvalWait"] as const;

/** `playproof check`. Resolves to the exit status. */
export function check(targets: string[], flags: CheckFlags): Promise<number> {
  return interruptible(async (signal) => {
    if (flags.server !== undefined && flags.model === false)
      throw new UsageError(
        "--no-model does not go with --server, where the workspace's settings choose the model.",
      );
    const display = new ProgressDisplay();
    const checkThem =
      flags.server === undefined ? checkHere : (await import("./remote/check-remotely")).checkRemotely;
    const job = readJob(flags);
    return concludeChecks(await checkThem(targets, flags, job, display, signal), flags, job);
  });
}

async function checkHere(
  targets: string[],
  flags: CheckFlags,
  { branch, commit }: Job,
  display: ProgressDisplay,
  signal: AbortSignal,
): Promise<Checked[]> {
  const remote = SERVER_ONLY.find((flag) => flags[flag] !== undefined);
  if (remote) throw new UsageError(`${flagName(remote)} needs --server.`);
  const model = flags.model === false ? undefined : await readModel();
  const preparing = display.start(
    `Preparing ${targets.length > 1 ? `${targets.length} checks` : "the check"}`,
  );
  const { planChecks } = await import("./plan");
  const plan = await planChecks(targets, flags, (text) => display.note(text)).finally(preparing.end);
  const reports = await checkAll(
    plan,
    { model, revision: revisionAt({ branch, commit }) },
    flags,
    display,
    signal,
  );
  return reports.map((report) => ({ report }));
}

async function readModel(): Promise<ModelConfig | undefined> {
  const { loadModelConfig } = await import("@/server/platform/config");
  try {
    return loadModelConfig();
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** Prints each report as soon as those before it are printed, so the order is always that of the targets. */
async function checkAll(
  plan: PlannedCheck[],
  shared: { model: ModelConfig | undefined; revision: Revision | undefined },
  flags: CheckFlags,
  display: ProgressDisplay,
  signal: AbortSignal,
): Promise<Report[]> {
  const session = new BrowserSession(flags.offline);
  const limit = pLimit(flags.concurrency);
  const failed = new AbortController();
  const stop = AbortSignal.any([signal, failed.signal]);
  const pending = plan.map((planned, index) =>
    limit(() => {
      stop.throwIfAborted();
      const prefix = plan.length > 1 ? `[${index + 1}/${plan.length}] ` : "";
      const progress = display.start(`Opening a browser for ${planned.target.name}`, prefix);
      return checkTarget(planned, { ...shared, flags, session, progress, signal: stop }).finally(
        progress.end,
      );
    }),
  );
  const settled = Promise.allSettled(pending);

  try {
    const reports: Report[] = [];
    for (const [index, result] of pending.entries()) {
      const report = await result;
      const out = plan[index]?.out;
      printReport(report, out && join(out, "report.html"), flags, display);
      reports.push(report);
    }
    return reports;
  } finally {
    failed.abort();
    await settled;
    await Promise.all([session.close(), ...plan.map(({ target }) => target.close())]);
  }
}
