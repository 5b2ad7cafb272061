import { isDeepStrictEqual } from "node:util";
import { withVariants } from "@/core/checks/variant-results";
import { isBrowser, type Variant } from "@/core/checks/variants";
import { BUDGET_SECONDS, type Device, type Report } from "@/core/evidence/report";
import { HOST_NAMES, hostProfile } from "@/core/hosts/profile";
import { messageOf, UsageError } from "../../exit-status";
import { withStagingFolder } from "../../saved-run/output-folder";
import type { ProgressDisplay } from "../../terminal/progress-display";
import { otherBrowsersIn } from "../browsers";
import { planCircumstances } from "../circumstances";
import type { CheckFlags } from "../flags";
import { requireDeepForBudget, requireJunitPath } from "../plan";
import { printReport } from "../print-report";
import { readControls } from "../read-controls";
import { uncheckedReport } from "../unchecked-report";
import { ServerClient } from "./client";
import { planRemote, serverOf } from "./plan";
import { cancelRuns, followRun, type RemoteRun, startRuns } from "./runs";

const DEFAULT_WAIT_SECONDS = 1800;
const FIX = "Check that the server is up and has a worker, then run this again.";

/** `playproof check --server`. A server that fails or cannot be reached gives `inconclusive`, never `broken`. */
export async function checkRemotely(
  names: string[],
  flags: CheckFlags,
  display: ProgressDisplay,
  interrupted: AbortSignal,
): Promise<Report[]> {
  const { origin, key } = serverOf(flags);
  requireDeepForBudget(flags);
  if (flags.junit) await requireJunitPath(flags.junit);
  // Without --host, the game's own host goes before its portal's.
  const { host, conditions } = await planCircumstances(names, { ...flags, portal: undefined });
  const settings = {
    // By name where it has one, so that it shares a baseline with the game's own checks on that host.
    host: HOST_NAMES.find((name) => isDeepStrictEqual(hostProfile(name), host)) ?? host,
    portal: flags.portal,
    conditions: conditions.length > 0 ? conditions : undefined,
    browsers: flags.browser && otherBrowsersIn(flags),
    devices: flags.device && [flags.device],
    loadLimitSeconds: flags.loadTimeout,
    depth: flags.depth,
    budgetSeconds: flags.budget,
    inputSchema: flags.controls ? await readControls(flags.controls) : undefined,
  };
  const note = (text: string): void => display.note(text);
  const client = new ServerClient(origin, key, note);
  const deepSeconds = flags.depth === "deep" ? (flags.budget ?? BUDGET_SECONDS.default) : 0;
  const waitSeconds = flags.wait ?? DEFAULT_WAIT_SECONDS + deepSeconds;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), waitSeconds * 1000);
  const signal = AbortSignal.any([interrupted, late.signal]);
  const startedAt = Date.now();

  const unchecked = (target: string, device: Device, error: unknown): Report => {
    interrupted.throwIfAborted();
    const reason = late.signal.aborted
      ? `There was no verdict within ${waitSeconds} s (--wait).`
      : messageOf(error);
    return uncheckedReport({ target, device, seed: 0, durationMs: Date.now() - startedAt }, reason, FIX);
  };

  const unfinished = new Set<RemoteRun>();
  const checks: ({ name: string; run: RemoteRun } | { failed: Report })[] = [];
  try {
    // All are started first, so that the server can play them side by side.
    await withStagingFolder(async (scratch) => {
      const preparing = display.start("Preparing the upload");
      for (const target of await planRemote(names, flags, scratch, interrupted).finally(preparing.end)) {
        const sending = display.start(`Sending ${target.name} to ${origin}`);
        try {
          for (const run of await startRuns(client, target, { label: flags.label, settings, note }, signal)) {
            unfinished.add(run);
            const name = run.furtherTemplateName
              ? `${target.name} with ${run.furtherTemplateName}`
              : target.name;
            checks.push({ name, run });
            display.note(`${name} on ${run.device}: ${run.pageUrl}`);
          }
        } catch (error) {
          if (error instanceof UsageError) throw new UsageError(`${target.name}: ${error.message}`);
          checks.push({ failed: unchecked(target.name, flags.device ?? "desktop", error) });
        } finally {
          sending.end();
        }
      }
    });

    const follow = async (name: string, run: RemoteRun, prefix: string): Promise<Report> => {
      const progress = display.start("Waiting for the server", prefix);
      try {
        const { report, conditionRuns } = await followRun(client, run, progress.update, signal);
        unfinished.delete(run);
        for (const next of conditionRuns) unfinished.add(next);
        const others: [Variant, Report][] = [];
        for (const next of conditionRuns) {
          const { condition } = next;
          display.note(`${name} ${isBrowser(condition) ? "in" : "under"} ${condition}: ${next.pageUrl}`);
          try {
            others.push([condition, (await followRun(client, next, progress.update, signal)).report]);
            unfinished.delete(next);
          } catch (error) {
            others.push([condition, unchecked(name, next.device, error)]);
          }
        }
        return { ...withVariants(report, others), target: name };
      } catch (error) {
        return unchecked(name, run.device, error);
      } finally {
        progress.end();
      }
    };
    const reports: Report[] = [];
    for (const [index, check] of checks.entries()) {
      const prefix = checks.length > 1 ? `[${index + 1}/${checks.length}] ` : "";
      const report = "failed" in check ? check.failed : await follow(check.name, check.run, prefix);
      printReport(report, "run" in check ? check.run.pageUrl : undefined, flags, display);
      reports.push(report);
    }
    return reports;
  } finally {
    clearTimeout(timer);
    await cancelRuns(client, [...unfinished]);
  }
}
