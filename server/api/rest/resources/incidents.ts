import { z } from "zod";
import { INCIDENT_KINDS } from "@/core/alerts/incident";
import { VARIANTS } from "@/core/checks/variants";
import { DEVICES } from "@/core/evidence/report";
import { getIncident } from "@/server/services/incidents/get-incident";
import { listIncidents } from "@/server/services/incidents/list-incidents";
import { acknowledgeIncident, markFalseAlarm, snoozeIncident } from "@/server/services/incidents/respond";
import { addNote, recheckIncident, triageIncident } from "@/server/services/incidents/triage";
import { undoFalseAlarm } from "@/server/services/incidents/undo-false-alarm";
import { id } from "../../inputs/common";
import { incidentFilter, incidentNote, snoozeMinutes, triage } from "../../inputs/monitoring";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const incident = z.object({
  id,
  kind: z.enum(INCIDENT_KINDS),
  title: z.string(),
  condition: z.enum(VARIANTS).nullable().describe("Null when it is for every player."),
  cause: z.string(),
  openedAt: time,
  closedAt: time.nullable(),
  outcome: z.string().nullable(),
  acknowledgedAt: time.nullable(),
  acknowledgedBy: z.string().nullable(),
  snoozedUntil: time.nullable(),
  owner: z.string().nullable(),
  waitingOnPartner: z.boolean(),
  gameNames: z.array(z.string()).describe("The first five."),
  gameCount: z.int(),
  failingCount: z.int(),
  mutedCount: z.int().describe("Games that it mutes, as a false alarm, until they next pass."),
  mutedUntil: time.nullable().describe("When the muting ends at the latest."),
});
const affectedGame = z.object({
  gameId: id,
  name: z.string(),
  device: z.enum(DEVICES),
  runId: id.nullable(),
  reason: z.string(),
  joinedAt: time,
  leftAt: time.nullable(),
  mutedUntil: time.nullable(),
});

export const incidents: Resource = {
  name: "incidents",
  description: "Confirmed failures, and what was done about them.",
  endpoints: [
    endpoint("GET /incidents", {
      name: "listIncidents",
      summary: "List incidents, newest first",
      query: paging.extend({ ...incidentFilter.shape, cursor: id.optional() }),
      answer: listOf(incident),
      async handle({ scope, query }) {
        const page = await listIncidents(scope, query);
        return { items: page.incidents, nextCursor: page.nextCursor };
      },
    }),
    endpoint("GET /incidents/{incidentId}", {
      name: "getIncident",
      summary: "Read an incident, with up to 200 of its games",
      answer: incident.extend({
        games: z.array(affectedGame),
        notes: z.array(z.object({ createdAt: time, author: z.string(), text: z.string() })),
      }),
      handle: ({ scope, params }) => getIncident(scope, params.incidentId),
    }),
    endpoint("PATCH /incidents/{incidentId}", {
      name: "triageIncident",
      summary: "Give it an owner, or say whether it waits on a partner",
      body: triage,
      handle: ({ scope, params, body }) => triageIncident(scope, params.incidentId, body),
    }),
    endpoint("POST /incidents/{incidentId}/notes", {
      name: "addIncidentNote",
      summary: "Add a note",
      body: z.strictObject({ text: incidentNote }),
      handle: ({ scope, params, body }) => addNote(scope, params.incidentId, body.text),
    }),
    endpoint("POST /incidents/{incidentId}/recheck", {
      name: "recheckIncident",
      summary: "Check the games that are still in it again",
      handle: ({ scope, params }) => recheckIncident(scope, params.incidentId),
    }),
    endpoint("POST /incidents/{incidentId}/acknowledge", {
      name: "acknowledgeIncident",
      summary: "Say that someone is on it",
      handle: ({ scope, params }) => acknowledgeIncident(scope, params.incidentId),
    }),
    endpoint("POST /incidents/{incidentId}/snooze", {
      name: "snoozeIncident",
      summary: "Snooze it. 0 minutes ends a snooze",
      body: z.strictObject({ minutes: snoozeMinutes }),
      handle: ({ scope, params, body }) => snoozeIncident(scope, params.incidentId, body.minutes),
    }),
    endpoint("POST /incidents/{incidentId}/false-alarm", {
      name: "markFalseAlarm",
      summary: "Close it as a false alarm, which mutes its games until they next pass",
      handle: ({ scope, params }) => markFalseAlarm(scope, params.incidentId),
    }),
    endpoint("DELETE /incidents/{incidentId}/false-alarm", {
      name: "undoFalseAlarm",
      summary: "Undo a false alarm, and open the incident again for the games that it mutes",
      handle: ({ scope, params }) => undoFalseAlarm(scope, params.incidentId),
    }),
  ],
};
