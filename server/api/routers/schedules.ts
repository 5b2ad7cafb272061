import { z } from "zod";
import { deleteSchedule } from "@/server/services/schedules/delete-schedule";
import { findGames } from "@/server/services/schedules/find-games";
import { listSchedules } from "@/server/services/schedules/list-schedules";
import { previewSchedule } from "@/server/services/schedules/preview-schedule";
import { runSchedule } from "@/server/services/schedules/run-schedule";
import { createSchedule, updateSchedule } from "@/server/services/schedules/save-schedule";
import { id, seen } from "../inputs/common";
import { gameFilter, scheduleChanges, scheduleInput } from "../inputs/monitoring";
import { needing, router } from "../trpc";

const scheduleProcedure = needing("schedules:write").input(z.object({ scheduleId: id }));

export const schedulesRouter = router({
  list: needing("schedules:read").query(({ ctx }) => listSchedules(ctx.scope)),
  preview: needing("schedules:read")
    .input(z.object({ draft: scheduleInput.omit({ name: true }) }))
    .query(({ ctx, input }) => previewSchedule(ctx.scope, input.draft)),
  findGames: needing("schedules:read")
    .input(gameFilter.pick({ search: true }).extend({ scheduleId: id.optional() }))
    .query(({ ctx, input }) => findGames(ctx.scope, input)),
  create: needing("schedules:write")
    .input(z.object({ settings: scheduleInput }))
    .mutation(({ ctx, input }) => createSchedule(ctx.scope, input.settings)),
  update: scheduleProcedure
    .input(z.object({ settings: scheduleChanges, seen }))
    .mutation(({ ctx, input }) =>
      updateSchedule(ctx.scope, input.scheduleId, input.settings, Date.now(), input.seen),
    ),
  run: scheduleProcedure.mutation(({ ctx, input }) => runSchedule(ctx.scope, input.scheduleId)),
  delete: scheduleProcedure.mutation(({ ctx, input }) => deleteSchedule(ctx.scope, input.scheduleId)),
});
