import { useMutation, useQuery } from "@tanstack/react-query";
import { BellOff, Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import type { IncidentSummary } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { LocalTime } from "../ui/local-time";

const NOTE = "flex flex-wrap items-center gap-3 rounded-lg bg-warn-soft px-4 py-3 text-warn";

/** On the page of a false alarm that still mutes games. */
export function MutingNote({
  incident: { id, mutedCount, mutedUntil },
}: {
  incident: IncidentSummary;
}): ReactNode {
  const workspace = useWorkspace();
  const canUndo = useCan("incidents:write");
  const undo = useMutation(useTRPC().incidents.undoFalseAlarm.mutationOptions());
  if (!mutedUntil) return null;
  return (
    <section aria-label="Muting" className={NOTE}>
      <BellOff className="size-4 shrink-0" />
      <p className="flex-1 basis-64">
        This false alarm is muting {plural(mutedCount, "game")}. Its cause opens no incident for a muted game
        until that game passes, or until <LocalTime time={mutedUntil} />.
      </p>
      {canUndo && (
        <Button
          icon={Undo2}
          className="text-ink"
          busy={undo.isPending}
          onClick={() => undo.mutate({ workspace, incidentId: id })}
        >
          Undo false alarm
        </Button>
      )}
      <ErrorNote error={undo.error} />
    </section>
  );
}

/** On the page of a game that a false alarm mutes. */
export function MutedGameNote({ gameId }: { gameId: string }): ReactNode {
  const workspace = useWorkspace();
  const { data } = useQuery(useTRPC().incidents.list.queryOptions({ workspace, gameId, state: "muting" }));
  return data?.incidents.map(({ id, cause }) => (
    <p key={id} className={NOTE}>
      <BellOff className="size-4 shrink-0" />
      <span className="wrap-anywhere flex-1 basis-64">
        Until this game passes, nobody is alerted for this cause: {cause}
      </span>
      <Link href={`/${workspace}/incidents/${id}`} className="font-medium underline">
        See the false alarm
      </Link>
    </p>
  ));
}
