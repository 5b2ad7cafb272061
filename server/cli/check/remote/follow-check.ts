import { setTimeout as sleep } from "node:timers/promises";
import { withVariants } from "@/core/checks/variant-results";
import { isBrowser, type Variant } from "@/core/checks/variants";
import type { Device, Report } from "@/core/evidence/report";
import type { ProgressTask } from "../../terminal/progress-display";
import type { ServerClient } from "./client";
import { followRun, type RemoteRun, readRun } from "./runs";

const APPROVAL_POLL_MS = 3000;

interface Result {
  report: Report;
  /** Absent if the server has no report of it. */
  runId?: string;
}

/** A plain run and those that followed it. `report` stands for them all. */
export interface Followed extends Result {
  further: (Result & { variant: Variant })[];
}

export interface Following {
  client: ServerClient;
  /** The runs to cancel if the command ends now. */
  unfinished: Set<RemoteRun>;
  /** The report for a run that gave none. */
  unchecked(name: string, device: Device, error: unknown): Report;
  note(text: string): void;
  signal: AbortSignal;
  /** Until when a changed picture may yet be approved. */
  approvalMs: number;
}

/** Running out of time leaves it waiting, which is an answer too. */
async function awaitApproval(run: RemoteRun, first: Report, following: Following): Promise<Report> {
  const { client, signal, note, approvalMs } = following;
  const until = Date.now() + approvalMs;
  note(`A picture has changed. Look at it, and approve it if it was meant: ${run.pageUrl}`);
  let report = first;
  while (report.gate?.status === "waiting" && Date.now() < until && !signal.aborted) {
    const next = sleep(APPROVAL_POLL_MS, undefined, { signal }).then(() => readRun(client, run, signal));
    report = (await next.catch(() => undefined))?.report ?? report;
  }
  return report;
}

/** Ends `progress` when it has. */
export function followCheck(
  name: string,
  run: RemoteRun,
  progress: ProgressTask,
  following: Following,
): Promise<Followed> {
  return followAll(name, run, progress, following).finally(progress.end);
}

async function followAll(
  name: string,
  run: RemoteRun,
  progress: ProgressTask,
  following: Following,
): Promise<Followed> {
  const { client, unfinished, unchecked, note, signal } = following;
  const follow = async (one: RemoteRun): Promise<Result & Partial<Awaited<ReturnType<typeof followRun>>>> => {
    try {
      const ended = await followRun(client, one, progress.update, signal);
      unfinished.delete(one);
      return { ...ended, runId: one.id };
    } catch (error) {
      return { report: unchecked(name, one.device, error) };
    }
  };
  const { report: plain, runId, conditionRuns = [] } = await follow(run);
  for (const next of conditionRuns) unfinished.add(next);
  const further: Followed["further"] = [];
  for (const next of conditionRuns) {
    const { condition: variant } = next;
    note(`${name} ${isBrowser(variant) ? "in" : "under"} ${variant}: ${next.pageUrl}`);
    further.push({ ...(await follow(next)), variant });
  }
  const others = further.map(({ variant, report }): [Variant, Report] => [variant, report]);
  const waits = withVariants(plain, others).gate?.status === "waiting";
  const settled = waits ? await awaitApproval(run, plain, following) : plain;
  return { report: { ...withVariants(settled, others), target: name }, runId, further };
}
