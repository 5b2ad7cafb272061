import type { ReactNode } from "react";
import type { IncidentKind, Outcome } from "@/core/alerts/incident";
import { plural } from "@/core/text/text";
import type { IncidentSummary } from "../api/monitoring";
import { LocalTime } from "../ui/local-time";
import { Pill } from "../ui/pill";
import { StatusBadge } from "../ui/status";

const OUTCOME_NAMES: Record<Outcome, string> = {
  recovered: "Recovered",
  moved: "Cause changed",
  dropped: "No longer watched",
  "false-alarm": "False alarm",
};

/** Of an incident, or of one game's part in it. */
export function IncidentState({ kind, outcome }: { kind: IncidentKind; outcome: Outcome | null }): ReactNode {
  if (!outcome) return <StatusBadge status={kind} />;
  return <Pill tone={outcome === "recovered" ? "good" : "plain"}>{OUTCOME_NAMES[outcome]}</Pill>;
}

/** How an incident stands. */
export function IncidentMarks({ incident }: { incident: IncidentSummary }): ReactNode {
  const { closedAt, acknowledgedBy, snoozedUntil, failingCount, gameCount, mutedCount } = incident;
  if (closedAt) return mutedCount > 0 && <Pill tone="warn">Muting {plural(mutedCount, "game")}</Pill>;
  return (
    <>
      {failingCount < gameCount && <Pill>{failingCount} still in it</Pill>}
      {incident.owner && <Pill tone="accent">Owner: {incident.owner}</Pill>}
      {incident.waitingOnPartner && <Pill tone="warn">Waiting on partner</Pill>}
      {acknowledgedBy && <Pill tone="accent">Acknowledged by {acknowledgedBy}</Pill>}
      {snoozedUntil && (
        <Pill>
          Snoozed until <LocalTime time={snoozedUntil} />
        </Pill>
      )}
    </>
  );
}
