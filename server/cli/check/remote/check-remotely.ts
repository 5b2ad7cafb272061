import { join, resolve } from "node:path";
import { BUDGET_SECONDS, type Device, type Report } from "@/core/evidence/report";
import type { Job } from "../../ci/environment";
import { messageOf, UsageError } from "../../exit-status";
import { folderNames } from "../../saved-run/folder-names";
import { requireRoomForRun, withStagingFolder } from "../../saved-run/output-folder";
import type { ProgressDisplay } from "../../terminal/progress-display";
import type { Checked } from "../checked";
import type { CheckFlags } from "../flags";
import { requireUsableFlags } from "../plan";
import { printReport } from "../print-report";
import { uncheckedReport } from "../unchecked-report";
import { ServerClient } from "./client";
import { type Followed, type Following, followCheck } from "./follow-check";
import { planRemote, type RemoteTarget, serverOf } from "./plan";
import { cancelRuns, type RemoteRun, startRuns } from "./runs";
import { saveRemoteRun } from "./save-remote-run";
import { settingsOf } from "./settings";

const DEFAULT_WAIT_SECONDS = 1800;
const FIX = "Check that the server is up and has a worker, then run this again.";

/** One for each device and template of a target, or one for a target that could not be sent. */
type Started = { target: RemoteTarget; name: string } & ({ run: RemoteRun } | { failed: Report });

/** As a local check names them, with the device where a target has several. */
function outFolders(out: string, started: Started[]): string[] {
  if (started.length === 1) return [out];
  const names = started.map((check) => {
    const isOneOfSeveral = started.some((other) => other !== check && other.name === check.name);
    return isOneOfSeveral && "run" in check ? `${check.name} ${check.run.device}` : check.name;
  });
  return folderNames(names).map((folder) => join(out, folder));
}

/** All are started before any is followed, so that the server can play them side by side. */
function startAll(
  names: string[],
  { flags, job, settings }: { flags: CheckFlags; job: Job; settings: object },
  display: ProgressDisplay,
  { client, unfinished, unchecked, note, signal }: Following,
  interrupted: AbortSignal,
): Promise<Started[]> {
  return withStagingFolder(async (scratch) => {
    const started: Started[] = [];
    const preparing = display.start("Preparing the upload");
    for (const target of await planRemote(names, flags, { scratch, note }, interrupted).finally(
      preparing.end,
    )) {
      const sending = display.start(`Sending ${target.name} to ${client.origin}`);
      try {
        for (const run of await startRuns(
          client,
          target,
          { label: flags.label, job, settings, note },
          signal,
        )) {
          unfinished.add(run);
          const name = run.furtherTemplateName
            ? `${target.name} with ${run.furtherTemplateName}`
            : target.name;
          started.push({ target, name, run });
          note(`${name} on ${run.device}: ${run.pageUrl}`);
        }
      } catch (error) {
        if (error instanceof UsageError) throw new UsageError(`${target.name}: ${error.message}`);
        started.push({
          target,
          name: target.name,
          failed: unchecked(target.name, flags.device ?? "desktop", error),
        });
      } finally {
        sending.end();
      }
    }
    return started;
  });
}

/** `playproof check --server`. A server that fails or cannot be reached gives `inconclusive`, never `broken`. */
export async function checkRemotely(
  names: string[],
  flags: CheckFlags,
  job: Job,
  display: ProgressDisplay,
  interrupted: AbortSignal,
): Promise<Checked[]> {
  const { origin, key } = serverOf(flags);
  await requireUsableFlags(flags);
  if (flags.out) await requireRoomForRun(flags.out);
  const settings = await settingsOf(names, flags);
  const note = (text: string): void => display.note(text);
  const deepSeconds = flags.depth === "deep" ? (flags.budget ?? BUDGET_SECONDS.default) : 0;
  const { approvalWait = 0, wait: waitSeconds = DEFAULT_WAIT_SECONDS + deepSeconds + approvalWait } = flags;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), waitSeconds * 1000);
  const startedAt = Date.now();
  const following: Following = {
    client: new ServerClient(origin, key, note),
    unfinished: new Set(),
    note,
    signal: AbortSignal.any([interrupted, late.signal]),
    approvalMs: approvalWait * 1000,
    unchecked(target: string, device: Device, error: unknown): Report {
      interrupted.throwIfAborted();
      const reason = late.signal.aborted
        ? `There was no verdict within ${waitSeconds} s (--wait).`
        : messageOf(error);
      return uncheckedReport({ target, device, seed: 0, durationMs: Date.now() - startedAt }, reason, FIX);
    },
  };

  try {
    const started = await startAll(names, { flags, job, settings }, display, following, interrupted);
    const outs = flags.out ? outFolders(flags.out, started) : [];
    const checks: Checked[] = [];
    for (const [index, check] of started.entries()) {
      const prefix = started.length > 1 ? `[${index + 1}/${started.length}] ` : "";
      const followed: Followed =
        "run" in check
          ? await followCheck(
              check.name,
              check.run,
              display.start("Waiting for the server", prefix),
              following,
            )
          : { report: check.failed, further: [] };
      interrupted.throwIfAborted();
      const out = outs[index];
      const location = "url" in check.target ? check.target.url : resolve(check.target.name);
      // The verdict stands without its files.
      if (out)
        await saveRemoteRun(following.client, followed, { out, location }, interrupted).catch((error) => {
          interrupted.throwIfAborted();
          note(`warning: the run was not saved in ${out}. ${messageOf(error)}`);
        });
      const pageUrl = "run" in check ? check.run.pageUrl : undefined;
      printReport(followed.report, pageUrl, flags, display);
      checks.push({ report: followed.report, pageUrl });
    }
    return checks;
  } finally {
    clearTimeout(timer);
    await cancelRuns(following.client, [...following.unfinished]);
  }
}
