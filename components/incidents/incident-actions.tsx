import { useMutation } from "@tanstack/react-query";
import { AlarmClock, BellOff, Check, ThumbsDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Incident } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Modal } from "../ui/modal";

const SNOOZES = { "1 hour": 60, "4 hours": 240, "1 day": 1440, "1 week": 10_080 };

export function IncidentActions({ incident }: { incident: Incident }): ReactNode {
  const { incidents } = useTRPC();
  const input = { workspace: useWorkspace(), incidentId: incident.id };
  const [choosing, setChoosing] = useState(false);
  const acknowledge = useMutation(incidents.acknowledge.mutationOptions());
  const snooze = useMutation(incidents.snooze.mutationOptions({ onSettled: () => setChoosing(false) }));
  const dismiss = useMutation(incidents.markFalseAlarm.mutationOptions());
  return (
    <>
      {!incident.acknowledgedAt && (
        <Button
          variant="primary"
          icon={Check}
          busy={acknowledge.isPending}
          onClick={() => acknowledge.mutate(input)}
        >
          Acknowledge
        </Button>
      )}
      <Button
        icon={incident.snoozedUntil ? AlarmClock : BellOff}
        busy={snooze.isPending}
        onClick={() => (incident.snoozedUntil ? snooze.mutate({ ...input, minutes: 0 }) : setChoosing(true))}
      >
        {incident.snoozedUntil ? "End snooze" : "Snooze"}
      </Button>
      <ConfirmButton
        icon={ThumbsDown}
        question="Close this as a false alarm?"
        consequence="Its channels are told. This cause is muted for the games still in it, until each next passes and for a week at most. You can undo it."
        confirmation="Close as a false alarm"
        onConfirm={() => dismiss.mutateAsync(input)}
      >
        False alarm
      </ConfirmButton>
      <ErrorNote error={acknowledge.error ?? snooze.error} />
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
