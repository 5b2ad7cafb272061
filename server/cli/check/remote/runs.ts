import { openAsBlob } from "node:fs";
import { basename, resolve } from "node:path";
import { z } from "zod";
import { VARIANTS } from "@/core/checks/variants";
import type { Progress } from "@/core/evidence/progress";
import { DEVICES, type Report, VERDICTS } from "@/core/evidence/report";
import type { Job } from "../../ci/environment";
import { UsageError } from "../../exit-status";
import type { ServerClient } from "./client";
import type { RemoteTarget, Zipped } from "./plan";

const CANCEL_LIMIT_MS = 4000;

const startedRun = z.object({
  id: z.uuid(),
  device: z.enum(DEVICES),
  pageUrl: z.string(),
  furtherTemplateName: z.string().nullish(),
});
export type RemoteRun = z.infer<typeof startedRun>;

const news = z.object({ status: z.string(), events: z.array(z.looseObject({ seq: z.int() })) });
const conditionRun = startedRun.extend({ condition: z.enum(VARIANTS) });
type ConditionRun = z.infer<typeof conditionRun>;
const ended = z.object({
  conditionRuns: z.array(conditionRun).default([]),
  summary: z.string().nullable(),
  report: z.looseObject({ verdict: z.enum(VERDICTS) }).nullable(),
});

const uploaded = z.object({
  id: z.uuid(),
  gameName: z.string(),
  isNewGame: z.boolean(),
  candidate: z.boolean(),
});

async function upload(
  client: ServerClient,
  { name, zip }: Zipped,
  fields: Record<string, string | boolean | undefined>,
  signal: AbortSignal,
): Promise<z.infer<typeof uploaded>> {
  const query = new URLSearchParams({ label: basename(resolve(name)).slice(0, 80) || "build" });
  for (const [field, value] of Object.entries(fields)) if (value) query.set(field, String(value));
  const call = { body: await openAsBlob(zip), answer: uploaded, signal };
  return client.call(`/builds?${query}`, call);
}

function placeOf({ gameName, isNewGame, candidate }: z.infer<typeof uploaded>): string {
  if (candidate)
    return `is a candidate for ${isNewGame ? "the new game " : ""}"${gameName}", and changes nothing about it.`;
  return `is ${isNewGame ? "the new game" : "now the current build of"} "${gameName}".`;
}

/** Uploads the target if it is a build, and starts a run on each device. */
export async function startRuns(
  client: ServerClient,
  target: RemoteTarget,
  {
    label,
    job,
    settings,
    note,
  }: { label: string | undefined; job: Job; settings: object; note(text: string): void },
  signal: AbortSignal,
): Promise<RemoteRun[]> {
  const { branch, commit, defaultBranch, candidate } = job;
  let subject: object;
  if ("zip" in target) {
    const game = { [z.uuid().safeParse(target.game).success ? "gameId" : "name"]: target.game };
    // A name that was made from a folder's may be another game's by chance.
    const fields = { ...game, existing: target.isNamed ? "use" : "same-title", label };
    const build = await upload(
      client,
      target,
      { ...fields, branch, commit, defaultBranch, candidate },
      signal,
    );
    const buildId = build.id;
    note(`${target.name} ${placeOf(build)}`);
    if (target.previous) {
      await upload(client, target.previous, { before: buildId }, signal).catch((error) => {
        throw error instanceof UsageError ? new UsageError(`--previous: ${error.message}`) : error;
      });
    }
    subject = { buildId };
  } else subject = { url: target.url, branch, commit };
  const answer = z.object({ runs: z.array(startedRun).min(1) });
  return (
    await client.call("/runs", { body: { ...subject, ...settings, gate: target.gate }, answer, signal })
  ).runs;
}

/** Resolves to the run's report, and the runs that follow it. Rejects with the reason if it ends without one. */
export async function followRun(
  client: ServerClient,
  run: RemoteRun,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<{ report: Report; conditionRuns: ConditionRun[] }> {
  for (let afterSeq = 0, active = true; active; ) {
    const path = `/runs/${run.id}/events?afterSeq=${afterSeq}&wait=25`;
    const { status, events } = await client.call(path, { answer: news, signal });
    for (const event of events) onProgress(event as unknown as Progress);
    afterSeq = events.at(-1)?.seq ?? afterSeq;
    active = status === "queued" || status === "running";
  }
  return readRun(client, run, signal);
}

/** Of a run that has ended. */
export async function readRun(
  client: ServerClient,
  { id }: RemoteRun,
  signal: AbortSignal,
): Promise<{ report: Report; conditionRuns: ConditionRun[] }> {
  const { report, summary, conditionRuns } = await client.call(`/runs/${id}`, { answer: ended, signal });
  if (!report) throw new Error(summary ?? "The run ended without a report.");
  return { report: report as unknown as Report, conditionRuns };
}

/** Frees the server of runs that nobody waits for. Those that have ended refuse, which is as good. */
export async function cancelRuns(client: ServerClient, runs: RemoteRun[]): Promise<void> {
  const call = { body: {}, answer: z.unknown(), signal: AbortSignal.timeout(CANCEL_LIMIT_MS) };
  await Promise.allSettled(runs.map(({ id }) => client.call(`/runs/${id}/cancel`, call)));
}
