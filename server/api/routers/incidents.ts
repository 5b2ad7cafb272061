import { z } from "zod";
import { exportIncidents } from "@/server/services/figures/export-csv";
import { getIncident } from "@/server/services/incidents/get-incident";
import { listIncidents } from "@/server/services/incidents/list-incidents";
import { acknowledgeIncident, markFalseAlarm, snoozeIncident } from "@/server/services/incidents/respond";
import { undoFalseAlarm } from "@/server/services/incidents/undo-false-alarm";
import { id } from "../inputs/common";
import { incidentFilter, snoozeMinutes } from "../inputs/monitoring";
import { memberProcedure, router, workspaceProcedure } from "../trpc";

const ofIncident = z.object({ incidentId: id });

export const incidentsRouter = router({
  list: workspaceProcedure
    .input(incidentFilter.extend({ cursor: id.nullish() }))
    .query(({ ctx, input }) => listIncidents(ctx.scope, input)),
  csv: workspaceProcedure.input(incidentFilter).query(({ ctx, input }) => exportIncidents(ctx.scope, input)),
  get: workspaceProcedure
    .input(ofIncident)
    .query(({ ctx, input }) => getIncident(ctx.scope, input.incidentId)),
  acknowledge: memberProcedure
    .input(ofIncident)
    .mutation(({ ctx, input }) => acknowledgeIncident(ctx.scope, input.incidentId)),
  snooze: memberProcedure
    .input(ofIncident.extend({ minutes: snoozeMinutes }))
    .mutation(({ ctx, input }) => snoozeIncident(ctx.scope, input.incidentId, input.minutes)),
  markFalseAlarm: memberProcedure
    .input(ofIncident)
    .mutation(({ ctx, input }) => markFalseAlarm(ctx.scope, input.incidentId)),
  undoFalseAlarm: memberProcedure
    .input(ofIncident)
    .mutation(({ ctx, input }) => undoFalseAlarm(ctx.scope, input.incidentId)),
});
