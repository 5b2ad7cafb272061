import Link from "next/link";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import type { PatchSummary } from "../api/healing";
import { useWorkspace } from "../api/use-workspace";
import { Diff } from "../ui/diff";
import { formatCount } from "../ui/format";
import { TimeAgo } from "../ui/time-ago";
import { PatchMarks, PatchPictures } from "./patch-parts";

/** Whose it is, and how it has fared. */
export function PatchFacts({ patch }: { patch: PatchSummary }): ReactNode {
  const workspace = useWorkspace();
  const { gameCount, waitingCount, appliedVersion, successes, failures } = patch;
  const facts = [
    `proposed by ${plural(gameCount, "game")}`,
    waitingCount > 0 && `${formatCount(waitingCount)} waiting`,
    appliedVersion && `${patch.automatic ? "adopted by autopilot" : "applied"} in version ${appliedVersion}`,
    successes + failures > 0 &&
      `held in ${formatCount(successes)} of ${plural(successes + failures, "later run")}`,
  ];
  return (
    <p className="wrap-anywhere text-muted">
      {patch.templateDeleted ? (
        <span>{patch.templateName}</span>
      ) : (
        <Link href={`/${workspace}/templates/${patch.templateId}`} prefetch={false} className="link">
          {patch.templateName}
        </Link>
      )}{" "}
      · <TimeAgo time={patch.createdAt} /> · {facts.filter(Boolean).join(" · ")}
    </p>
  );
}

/** All that a reviewer needs: why, the diff and the pictures. */
export function PatchBody({ patch }: { patch: PatchSummary }): ReactNode {
  const { pull, pullError } = patch;
  return (
    <div data-device={patch.device} className="grid gap-4 lg:grid-cols-[3fr_2fr]">
      <div className="wrap-anywhere min-w-0 space-y-3">
        <PatchMarks {...patch} />
        <p>
          {patch.reason} <span className="text-muted">{patch.history.at(-1)?.reason}</span>
        </p>
        {patch.diff.length > 0 && <Diff lines={patch.diff} />}
        {pull && (
          <p className="text-muted">
            <a href={pull.url} target="_blank" rel="noreferrer" className="link">
              Pull request #{pull.number}
            </a>{" "}
            is {pull.state}.
          </p>
        )}
        {pullError && <p className="text-bad">GitHub: {pullError}</p>}
      </div>
      <PatchPictures evidence={patch.evidence} evidenceUrl={patch.evidenceUrl} subject={patch.summary} />
    </div>
  );
}
