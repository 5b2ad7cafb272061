import { useMutation } from "@tanstack/react-query";
import { Ban, Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { CHANGE_WORDS, OPEN_CHANGES, reachesOut } from "@/core/changes/changes";
import { type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { Figure } from "../ui/frame";
import { TimeAgo } from "../ui/time-ago";

type Change = Outputs["changes"]["list"]["items"][number];

export function ChangeRow({ change }: { change: Change }): ReactNode {
  const workspace = useWorkspace();
  const canDecide = useCan("changes:write");
  const { gameName, beforeUrl, afterUrl, decidedBy, status } = change;
  return (
    <div className="grid gap-4 p-4 md:grid-cols-[1fr_24rem]">
      <div className="min-w-0 space-y-3">
        <div>
          <h2 className="wrap-anywhere font-semibold">
            <Link href={`/${workspace}/games/${change.gameId}`} prefetch={false} className="hover:underline">
              {gameName}
            </Link>
          </h2>
          <p className="wrap-anywhere text-muted text-xs">
            {capitalise(change.device)} · <TimeAgo time={change.foundAt} /> ·{" "}
            <Link href={`/${workspace}/runs/${change.runId}`} prefetch={false} className="underline">
              See the run
            </Link>
            {decidedBy && ` · ${capitalise(status)} by ${decidedBy}`}
          </p>
        </div>
        <ul className="wrap-anywhere space-y-1">
          {change.items.map((item) => (
            <li key={`${item.kind} ${item.value}`}>
              <span className={reachesOut(item) ? "font-medium text-warn" : "text-muted"}>
                {CHANGE_WORDS[item.kind]}:
              </span>{" "}
              {item.value}
            </li>
          ))}
        </ul>
        {canDecide && OPEN_CHANGES.includes(status) && (
          <div className="flex flex-wrap gap-2">
            <DecideButtons chosen={[change]} />
          </div>
        )}
      </div>
      <div className="grid grid-cols-2 items-start gap-2">
        {beforeUrl && <Figure src={beforeUrl} subject={gameName} caption="Before" />}
        {afterUrl && <Figure src={afterUrl} subject={gameName} caption="After" />}
      </div>
    </div>
  );
}

export function DecideButtons({ chosen }: { chosen: Change[] }): ReactNode {
  const input = { workspace: useWorkspace(), changes: chosen.map(({ id, runId }) => ({ id, runId })) };
  const decide = useMutation(useTRPC().changes.decide.mutationOptions());
  return (
    <>
      <Button
        icon={Check}
        busy={decide.isPending}
        onClick={() => decide.mutate({ ...input, status: "approved" })}
      >
        Approve
      </Button>
      {chosen.some(({ status }) => status === "pending") && (
        <Button
          icon={Ban}
          disabled={decide.isPending}
          onClick={() => decide.mutate({ ...input, status: "rejected" })}
        >
          Reject
        </Button>
      )}
      <ErrorNote error={decide.error} />
    </>
  );
}
