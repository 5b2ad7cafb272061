import { CircleQuestionMark, Equal, EqualNot, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { ReplayResult } from "@/core/evidence/report";
import type { Run } from "../api/trpc";
import { Figure, Frame } from "../ui/frame";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";
import { Clip } from "./clip";

const OUTCOMES: Record<ReplayResult["outcome"], { icon: LucideIcon; title: string }> = {
  same: { icon: Equal, title: "It ended the same way" },
  different: { icon: EqualNot, title: "It ended differently" },
  unknown: { icon: CircleQuestionMark, title: "The replay could not tell" },
};

interface Props {
  replay: NonNullable<Run["replay"]>;
  pictureUrl: string | undefined;
}

export function ReplayPanel({ replay, pictureUrl }: Props): ReactNode {
  const { result, evidenceUrl } = replay;
  const waiting = replay.status === "queued" ? "Waiting for a browser" : "Playing the same inputs again";
  const { icon: Icon, title } = result ? OUTCOMES[result.outcome] : { icon: LoaderCircle, title: waiting };
  const replayed = result?.replayed ? `${evidenceUrl}/${result.replayed}` : null;
  return (
    <Section title="Replay" lead="This run's seed and timed inputs, played against the game as it is now.">
      <div className="card space-y-3 p-4">
        <div className="flex items-start gap-3">
          <Icon
            className={result ? "size-5 shrink-0 text-accent" : "size-5 text-accent motion-safe:animate-spin"}
          />
          <div role="status" className="min-w-0 flex-1">
            <p className="font-semibold">{title}</p>
            {result && <p className="wrap-anywhere text-muted">{result.summary}</p>}
          </div>
          <span className="text-muted text-xs">
            <TimeAgo time={replay.createdAt} />
          </span>
        </div>
        <div className="grid gap-3 empty:hidden sm:grid-cols-3">
          {!result && pictureUrl && (
            <Frame src={pictureUrl} alt="What the replay shows now" className="rounded-lg" />
          )}
          {result?.original && (
            <Figure src={`${evidenceUrl}/${result.original}`} subject="Replay" caption="How the run ended" />
          )}
          {replayed && <Figure src={replayed} subject="Replay" caption="How the replay ended" />}
          {result?.clip && (
            <Clip src={`${evidenceUrl}/${result.clip}`} still={replayed} caption="The replay" />
          )}
        </div>
      </div>
    </Section>
  );
}
