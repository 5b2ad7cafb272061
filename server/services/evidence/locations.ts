import type { Replay, Run } from "@/db/schema/runs";

export type RunAttempt = Pick<Run, "workspaceId" | "id" | "attempt">;

/** The folder in the evidence store that holds everything of one run. */
export function runKey(workspaceId: string, runId: string): string {
  return `${workspaceId}/${runId}`;
}

/** Each attempt has its own folder, so a worker given up for dead cannot touch its successor's files. */
export function attemptKey(run: RunAttempt): string {
  return `${runKey(run.workspaceId, run.id)}/attempt-${run.attempt}`;
}

export function replayKey(replay: Pick<Replay, "workspaceId" | "runId" | "id" | "attempt">): string {
  return `${runKey(replay.workspaceId, replay.runId)}/replay-${replay.id}-${replay.attempt}`;
}

export function isPicture(path: string): boolean {
  return path.endsWith(".webp");
}

export function evidenceUrl(key: string): string {
  return `/api/evidence/${key}`;
}
