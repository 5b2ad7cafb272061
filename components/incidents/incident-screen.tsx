"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Split } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { DeliveryRow } from "../alerts/delivery-row";
import type { Incident } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan, useIsLimited } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { capitalise, formatSpan } from "../ui/format";
import { Frame } from "../ui/frame";
import { LocalTime } from "../ui/local-time";
import { PageHeader } from "../ui/page-header";
import { PictureRow } from "../ui/picture-row";
import { Pill } from "../ui/pill";
import { Section } from "../ui/section";
import { SelectableRow, useSelection } from "../ui/selection";
import { TimeAgo } from "../ui/time-ago";
import { IncidentActions } from "./incident-actions";
import { IncidentNotes } from "./incident-notes";
import { IncidentMarks, IncidentState } from "./incident-state";
import { MutingNote } from "./muting-note";

export function IncidentScreen({ initialIncident }: { initialIncident: Incident }): ReactNode {
  const workspace = useWorkspace();
  const canRespond = useCan("incidents:write");
  const isLimited = useIsLimited();
  const selection = useSelection();
  const { data: incident, error } = useQuery(
    useTRPC().incidents.get.queryOptions(
      { workspace, incidentId: initialIncident.id },
      { initialData: initialIncident, refetchInterval: 10_000 },
    ),
  );
  const { kind, openedAt, closedAt, games, gameCount, deliveries } = incident;
  const canSplit = canRespond && kind !== "stale" && incident.failingCount > 1;
  const router = useRouter();
  const split = useMutation(
    useTRPC().incidents.split.mutationOptions({
      onSuccess: ({ incidentId }) => router.push(`/${workspace}/incidents/${incidentId}`),
    }),
  );
  const listed = new Set(games.map(({ gameId }) => gameId)).size;

  return (
    <>
      <div className="space-y-5">
        <PageHeader title={incident.title} back={{ href: `/${workspace}/incidents`, label: "Incidents" }} />
        {canRespond && !closedAt && (
          <div className="flex flex-wrap gap-2">
            <IncidentActions chosen={[incident]} />
          </div>
        )}
        <ErrorNote error={error} />
        <MutingNote incident={incident} />
        <div className="card flex gap-5 p-5 max-sm:flex-col">
          {incident.pictureUrl && (
            <Frame
              src={incident.pictureUrl}
              alt="What the game showed"
              className="shrink-0 rounded-lg ring-1 ring-line sm:w-60"
            />
          )}
          <div className="flex min-w-0 flex-col gap-3">
            <p role="status" className="flex flex-wrap items-center gap-2">
              <IncidentState kind={kind} outcome={incident.outcome} />
              <IncidentMarks incident={incident} />
            </p>
            <p className="wrap-anywhere text-base">{incident.cause}</p>
            <p className="mt-auto text-muted">
              Opened <LocalTime time={openedAt} />
              {closedAt && `, and closed after ${formatSpan(Date.parse(closedAt) - Date.parse(openedAt))}`}.
            </p>
          </div>
        </div>
      </div>
      {!isLimited && <IncidentNotes incident={incident} />}
      {!isLimited && (
        <Section title="Messages">
          {deliveries.length === 0 ? (
            <p className="text-muted">
              No channel listens for this incident.{" "}
              <Link href={`/${workspace}/alerts`} className="link">
                See the alert channels
              </Link>
            </p>
          ) : (
            <ul className="card divide-y">
              {deliveries.map((delivery) => (
                <DeliveryRow key={delivery.id} delivery={delivery} />
              ))}
            </ul>
          )}
        </Section>
      )}
      <Section
        title="Games"
        lead={
          listed < gameCount
            ? `The first ${listed} of ${gameCount}.`
            : gameCount === 0
              ? "They have been deleted."
              : undefined
        }
      >
        <ul className="card divide-y overflow-hidden empty:hidden">
          {games.map((game) => (
            <SelectableRow
              key={`${game.gameId} ${game.device}`}
              id={game.gameId}
              name={game.name}
              selection={canSplit && !game.leftAt ? selection : undefined}
            >
              <PictureRow
                href={`/${workspace}/${game.runId ? `runs/${game.runId}` : `games/${game.gameId}`}`}
                pictureUrl={game.pictureUrl}
                text={game.reason}
                aside={
                  <>
                    <TimeAgo time={game.joinedAt} />
                    <span>{capitalise(game.device)}</span>
                  </>
                }
              >
                <IncidentState kind={kind} outcome={game.outcome} />
                <span className="truncate font-semibold">{game.name}</span>
                {game.mutedUntil && <Pill tone="warn">Muted</Pill>}
              </PictureRow>
            </SelectableRow>
          ))}
        </ul>
        {canSplit && (
          <Button
            icon={Split}
            disabled={selection.ids.length === 0}
            busy={split.isPending}
            onClick={() => split.mutate({ workspace, incidentId: incident.id, gameIds: selection.ids })}
          >
            Split the selected games off
          </Button>
        )}
        <ErrorNote error={split.error} />
      </Section>
    </>
  );
}
