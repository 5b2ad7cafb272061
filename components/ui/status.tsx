import clsx from "clsx";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleQuestionMark,
  ClockAlert,
  LoaderCircle,
  type LucideIcon,
  SquareX,
  TriangleAlert,
  UserCheck,
} from "lucide-react";
import type { ReactNode } from "react";
import type { GameStatus } from "@/core/catalogue/game-status";
import type { RunSummary } from "../api/trpc";
import { capitalise } from "./format";

export type RunStatus = Exclude<Status, "stale" | "unchecked" | "verified">;
export type Status = GameStatus | "queued" | "running" | "cancelled";

/** Each status has a shape of its own, so that colour is never the only sign. */
export const STATUS_LOOKS: Record<Status, { icon: LucideIcon; text: string; soft: string }> = {
  playable: { icon: CircleCheck, text: "text-good", soft: "bg-good-soft" },
  degraded: { icon: TriangleAlert, text: "text-warn", soft: "bg-warn-soft" },
  broken: { icon: SquareX, text: "text-bad", soft: "bg-bad-soft" },
  inconclusive: { icon: CircleQuestionMark, text: "text-muted", soft: "bg-sunken" },
  stale: { icon: ClockAlert, text: "text-warn", soft: "bg-warn-soft" },
  unchecked: { icon: CircleMinus, text: "text-muted", soft: "bg-sunken" },
  verified: { icon: UserCheck, text: "text-accent", soft: "bg-accent-soft" },
  queued: { icon: CircleDashed, text: "text-accent", soft: "bg-accent-soft" },
  running: { icon: LoaderCircle, text: "text-accent", soft: "bg-accent-soft" },
  cancelled: { icon: Ban, text: "text-muted", soft: "bg-sunken" },
};

export function statusOf({ status, verdict }: Pick<RunSummary, "status" | "verdict">): RunStatus {
  return status === "completed" || status === "failed" ? (verdict ?? "inconclusive") : status;
}

export function isActive(job: Pick<RunSummary, "status"> | null | undefined): boolean {
  return job?.status === "queued" || job?.status === "running";
}

export function StatusIcon({
  status,
  className = "size-4",
}: {
  status: Status;
  className?: string;
}): ReactNode {
  const { icon: Icon, text } = STATUS_LOOKS[status];
  return (
    <Icon className={clsx("shrink-0", text, className, status === "running" && "motion-safe:animate-spin")} />
  );
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { text, soft } = STATUS_LOOKS[status];
  return (
    <span
      className={clsx(
        "inline-flex shrink-0 items-center gap-1.5 rounded-full py-0.5 pr-2.5 pl-1.5 font-medium text-xs leading-5",
        text,
        soft,
      )}
    >
      <StatusIcon status={status} className="size-3.5" />
      {capitalise(status)}
    </span>
  );
}
