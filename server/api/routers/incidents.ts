import { z } from "zod";
import { exportIncidents } from "@/server/services/figures/export-csv";
import { getIncident } from "@/server/services/incidents/get-incident";
import { listIncidents } from "@/server/services/incidents/list-incidents";
import { acknowledgeIncident, markFalseAlarm, snoozeIncident } from "@/server/services/incidents/respond";
import { addNote, recheckIncident, splitIncident, triageIncident } from "@/server/services/incidents/triage";
import { undoFalseAlarm } from "@/server/services/incidents/undo-false-alarm";
import { id, idList } from "../inputs/common";
import { incidentFilter, incidentNote, snoozeMinutes, triage } from "../inputs/monitoring";
import { needing, router } from "../trpc";

const ofIncident = z.object({ incidentId: id });
const respondProcedure = needing("incidents:write").input(
  z.object({ incidentId: z.union([id, idList("incident", 200)]) }),
);

export const incidentsRouter = router({
  list: needing("incidents:read")
    .input(incidentFilter.extend({ cursor: id.nullish() }))
    .query(({ ctx, input }) => listIncidents(ctx.scope, input)),
  csv: needing("incidents:read")
    .input(incidentFilter)
    .query(({ ctx, input }) => exportIncidents(ctx.scope, input)),
  get: needing("incidents:read")
    .input(ofIncident)
    .query(({ ctx, input }) => getIncident(ctx.scope, input.incidentId)),
  acknowledge: respondProcedure.mutation(({ ctx, input }) =>
    acknowledgeIncident(ctx.scope, input.incidentId),
  ),
  snooze: respondProcedure
    .input(z.object({ minutes: snoozeMinutes }))
    .mutation(({ ctx, input }) => snoozeIncident(ctx.scope, input.incidentId, input.minutes)),
  markFalseAlarm: respondProcedure.mutation(({ ctx, input }) => markFalseAlarm(ctx.scope, input.incidentId)),
  triage: respondProcedure
    .input(z.object({ change: triage }))
    .mutation(({ ctx, input }) => triageIncident(ctx.scope, input.incidentId, input.change)),
  recheck: respondProcedure.mutation(({ ctx, input }) => recheckIncident(ctx.scope, input.incidentId)),
  addNote: needing("incidents:write")
    .input(ofIncident.extend({ text: incidentNote }))
    .mutation(({ ctx, input }) => addNote(ctx.scope, input.incidentId, input.text)),
  split: needing("incidents:write")
    .input(ofIncident.extend({ gameIds: idList("game", 200) }))
    .mutation(({ ctx, input }) => splitIncident(ctx.scope, input.incidentId, input.gameIds)),
  undoFalseAlarm: needing("incidents:write")
    .input(ofIncident)
    .mutation(({ ctx, input }) => undoFalseAlarm(ctx.scope, input.incidentId)),
});
