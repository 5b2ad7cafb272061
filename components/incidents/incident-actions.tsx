import { useMutation, useQuery } from "@tanstack/react-query";
import { AlarmClock, BellOff, Check, Hourglass, Play, ThumbsDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { IncidentSummary } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { FilterSelect } from "../filters/filter-select";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";

const SNOOZES = { "1 hour": 60, "4 hours": 240, "1 day": 1440, "1 week": 10_080 };

/** For one open incident, or for all that are selected. */
export function IncidentActions({ chosen }: { chosen: IncidentSummary[] }): ReactNode {
  const { incidents, members } = useTRPC();
  const input = { workspace: useWorkspace(), incidentId: chosen.map(({ id }) => id) };
  const isSnoozed = chosen.every(({ snoozedUntil }) => snoozedUntil);
  const waits = chosen.every(({ waitingOnPartner }) => waitingOnPartner);
  const [choosing, setChoosing] = useState(false);
  const acknowledge = useMutation(incidents.acknowledge.mutationOptions());
  const snooze = useMutation(incidents.snooze.mutationOptions({ onSettled: () => setChoosing(false) }));
  const dismiss = useMutation(incidents.markFalseAlarm.mutationOptions());
  const triage = useMutation(incidents.triage.mutationOptions());
  const recheck = useMutation(incidents.recheck.mutationOptions());
  const { data: people = [] } = useQuery(members.list.queryOptions({ workspace: input.workspace }));
  const owners = new Set(chosen.map(({ owner }) => owner));
  return (
    <>
      {chosen.some(({ acknowledgedAt }) => !acknowledgedAt) && (
        <Button
          variant="primary"
          icon={Check}
          busy={acknowledge.isPending}
          onClick={() => acknowledge.mutate(input)}
        >
          Acknowledge
        </Button>
      )}
      <FilterSelect
        label="Owner"
        all={owners.size > 1 ? "Several owners" : "No owner"}
        value={owners.size > 1 ? null : (chosen[0]?.owner ?? null)}
        options={people.map(({ email }) => [email, email])}
        onChange={(owner) => triage.mutate({ ...input, change: { owner } })}
      />
      <Button
        icon={Hourglass}
        busy={triage.isPending}
        onClick={() => triage.mutate({ ...input, change: { waitingOnPartner: !waits } })}
      >
        {waits ? "Stop waiting" : "Wait on partner"}
      </Button>
      <Button icon={Play} busy={recheck.isPending} onClick={() => recheck.mutate(input)}>
        {recheck.isSuccess ? "Queued. Check again" : "Check again"}
      </Button>
      <Button
        icon={isSnoozed ? AlarmClock : BellOff}
        busy={snooze.isPending}
        onClick={() => (isSnoozed ? snooze.mutate({ ...input, minutes: 0 }) : setChoosing(true))}
      >
        {isSnoozed ? "End snooze" : "Snooze"}
      </Button>
      <ConfirmButton
        icon={ThumbsDown}
        question={`Close ${chosen.length > 1 ? `these ${chosen.length}` : "this"} as a false alarm?`}
        consequence="Its channels are told. This cause is muted for the games still in it, until each next passes and for a week at most. You can undo it."
        confirmation="Close as a false alarm"
        onConfirm={() => dismiss.mutateAsync(input)}
      >
        False alarm
      </ConfirmButton>
      <ErrorNote error={acknowledge.error ?? snooze.error ?? triage.error ?? recheck.error} />
      {choosing && (
        <Modal title="Snooze for how long?" onClose={() => setChoosing(false)}>
          <p className="mb-4 text-muted">
            If it is still open by then, its channels get one reminder. A recovery is sent at once.
          </p>
          <div className="flex flex-wrap gap-2">
            {Object.entries(SNOOZES).map(([label, minutes]) => (
              <Button key={label} onClick={() => snooze.mutate({ ...input, minutes })}>
                {label}
              </Button>
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
