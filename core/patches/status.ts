import { plays } from "../checks/check-plan";
import type { Report } from "../evidence/report";
import type { Decision } from "../healing/patch";

export const PATCH_STATUSES = [
  "pending",
  "blocked",
  "applied",
  "reverted",
  "rejected",
  "stale",
  "discarded",
] as const;
export type PatchStatus = (typeof PATCH_STATUSES)[number];

/** These wait for a person. */
export const INBOX_STATUSES: PatchStatus[] = ["pending", "blocked"];
/** These are not tried again, unless a person approves them after all. */
export const REFUSED_STATUSES: PatchStatus[] = ["rejected", "reverted"];

export const STATUS_AFTER: Record<Decision["action"], PatchStatus> = {
  discard: "discarded",
  block: "blocked",
  review: "pending",
  adopt: "applied",
};

/** A later run can take a patch further along this list, and never back. */
const PROGRESS: PatchStatus[] = ["discarded", "blocked", "pending", "applied"];

export function isFurther(next: PatchStatus, now: PatchStatus): boolean {
  return PROGRESS.indexOf(next) > PROGRESS.indexOf(now);
}

/** One decision about a patch. */
export interface PatchEvent {
  at: string;
  status: PatchStatus;
  by: string;
  reason: string;
}

export function canApprove({ status, proved }: { status: PatchStatus; proved: boolean }): boolean {
  return proved && (status === "pending" || REFUSED_STATUSES.includes(status));
}

export const NEEDS_REVIEW = "needs-review";

/** The game got through, with a patch that a person has yet to confirm. */
export function awaitsReview(report: Report | null): boolean {
  return report?.verdict === "inconclusive" && report.findings[0]?.code === NEEDS_REVIEW;
}

export function isHealed(report: Report): boolean {
  return plays(report.verdict) && report.patches.some(({ adopted }) => adopted);
}
