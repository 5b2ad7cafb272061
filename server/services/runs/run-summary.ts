import { type Run, runs } from "@/db/schema/runs";
import { attemptKey, evidenceUrl } from "../evidence/locations";

export const summaryColumns = {
  id: runs.id,
  workspaceId: runs.workspaceId,
  gameId: runs.gameId,
  createdAt: runs.createdAt,
  device: runs.device,
  condition: runs.condition,
  furtherTemplateId: runs.furtherTemplateId,
  furtherTemplateName: runs.furtherTemplateName,
  revision: runs.revision,
  candidate: runs.candidate,
  depth: runs.depth,
  status: runs.status,
  attempt: runs.attempt,
  pinned: runs.pinned,
  fullRunId: runs.fullRunId,
  trigger: runs.trigger,
  confirmsRunId: runs.confirmsRunId,
  flaky: runs.flaky,
  healed: runs.healed,
  verdict: runs.verdict,
  summary: runs.summary,
  durationMs: runs.durationMs,
  firstFrameMs: runs.firstFrameMs,
  frameMs: runs.frameMs,
  findingCodes: runs.findingCodes,
  thumbnail: runs.thumbnail,
};

type SummaryRow = Pick<Run, keyof typeof summaryColumns>;

/** A run as a list shows it. */
export interface RunSummary extends Omit<SummaryRow, "workspaceId" | "attempt" | "thumbnail"> {
  thumbnailUrl: string | null;
}

export function summarise({ workspaceId, attempt, thumbnail, ...run }: SummaryRow): RunSummary {
  const folder = attemptKey({ workspaceId, attempt, id: run.id });
  return { ...run, thumbnailUrl: thumbnail && evidenceUrl(`${folder}/${thumbnail}`) };
}
