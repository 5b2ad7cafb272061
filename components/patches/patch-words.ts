import type { PatchType, Risk } from "@/core/healing/patch";
import { INBOX_STATUSES, type PatchStatus } from "@/core/patches/status";
import type { Tone } from "../ui/pill";

export const PATCH_STATES: Record<PatchStatus, [string, Tone]> = {
  pending: ["Needs review", "warn"],
  blocked: ["Blocked", "bad"],
  applied: ["Applied", "good"],
  reverted: ["Reverted", "plain"],
  rejected: ["Rejected", "plain"],
  stale: ["Stale", "plain"],
  discarded: ["Not proved", "plain"],
};

export const RISK_TONES: Record<Risk, Tone> = { low: "plain", medium: "warn", high: "bad" };

export const TYPE_NAMES: Record<PatchType, string> = {
  replace_text: "Replace text",
  fallback_search: "Fallback search",
  wait_tuning: "Wait longer",
  add_step: "Add a step",
  replace_selector: "Replace selector",
};

export const VIEW_NAMES = ["inbox", "applied", "closed"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

export const VIEWS: Record<ViewName, PatchStatus[]> = {
  inbox: INBOX_STATUSES,
  applied: ["applied"],
  closed: ["reverted", "rejected", "stale", "discarded"],
};

export function percent(share: number | null): string {
  return share === null ? "–" : `${Math.round(share * 100)}%`;
}
