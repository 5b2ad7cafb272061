import { CornerDownRight, Pin } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { revisionWords } from "@/core/builds/revision";
import { forWhom } from "@/core/checks/check-plan";
import type { RunPage } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { capitalise, formatDuration } from "../ui/format";
import { PictureRow } from "../ui/picture-row";
import { Pill } from "../ui/pill";
import { StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";
import { HealingMark } from "./healing-mark";
import { TRIGGER_NAMES } from "./trigger-names";

export function RunRow({ run, showGame }: { run: RunPage["runs"][number]; showGame: boolean }): ReactNode {
  const workspace = useWorkspace();
  const facts = [TRIGGER_NAMES[run.trigger], capitalise(run.device)];
  if (run.firstFrameMs !== null) facts.push(`loaded in ${formatDuration(run.firstFrameMs)}`);
  return (
    <li>
      <PictureRow
        href={`/${workspace}/runs/${run.id}`}
        pictureUrl={run.thumbnailUrl}
        text={run.summary ?? "Open it to watch."}
        aside={
          <>
            <TimeAgo time={run.createdAt} />
            <span>{facts.join(" · ")}</span>
          </>
        }
      >
        <StatusBadge status={statusOf(run)} />
        {showGame && <span className="truncate font-semibold">{run.gameName}</span>}
        {run.revision && <span className="truncate text-muted">{revisionWords(run.revision)}</span>}
        {run.candidate && <Pill>Candidate</Pill>}
        {run.condition && <Pill>{forWhom([run.condition])}</Pill>}
        {run.furtherTemplateName && (
          <span className="truncate text-muted">with {run.furtherTemplateName}</span>
        )}
        {run.fullRunId && <Pill>Short proof</Pill>}
        {run.depth !== "standard" && <Pill>{capitalise(run.depth)}</Pill>}
        <HealingMark run={run} />
        {run.flaky && <Pill tone="warn">Flaky</Pill>}
        {run.pinned && (
          <span className="flex items-center gap-1 font-medium text-accent text-xs">
            <Pin className="size-3.5" /> Pinned baseline
          </span>
        )}
      </PictureRow>
      {run.confirmations.map((second) => (
        <Link
          key={second.id}
          href={`/${workspace}/runs/${second.id}`}
          prefetch={false}
          className="flex items-center gap-2 py-2 pr-4 pl-6 text-muted -outline-offset-2 hover:bg-page sm:pl-21"
        >
          <CornerDownRight className="size-4 shrink-0" />
          <StatusBadge status={statusOf(second)} />
          <span className="truncate">{TRIGGER_NAMES.confirmation}</span>
          <HealingMark run={second} />
        </Link>
      ))}
    </li>
  );
}
