import { z } from "zod";
import { deleteSchedule } from "@/server/services/schedules/delete-schedule";
import { getSchedule, listSchedules } from "@/server/services/schedules/list-schedules";
import { runSchedule } from "@/server/services/schedules/run-schedule";
import { createSchedule, updateSchedule } from "@/server/services/schedules/save-schedule";
import { id } from "../../inputs/common";
import { scheduleChanges, scheduleInput } from "../../inputs/monitoring";
import { endpoint, listOf, type Resource, time } from "../endpoint";

const schedule = scheduleChanges.required().extend({
  id,
  createdAt: time,
  // Stored already, so not put to the test again.
  cadence: z.union([
    z.object({ everyMinutes: z.int() }),
    z.object({ cron: z.string(), spreadMinutes: z.int() }),
  ]),
  gameCount: z.int(),
  staleCount: z.int(),
  nextAt: time.nullable(),
  inMaintenance: z.boolean(),
});

export const schedules: Resource = {
  name: "schedules",
  description: "When games are checked.",
  endpoints: [
    endpoint("GET /schedules", {
      name: "listSchedules",
      summary: "List every schedule, on one page",
      answer: listOf(schedule),
      handle: async ({ scope }) => ({ items: await listSchedules(scope), nextCursor: null }),
    }),
    endpoint("POST /schedules", {
      name: "createSchedule",
      summary: "Add a schedule",
      body: scheduleInput.strict(),
      status: 201,
      answer: schedule,
      handle: async ({ scope, body }) => getSchedule(scope, (await createSchedule(scope, body)).scheduleId),
    }),
    endpoint("GET /schedules/{scheduleId}", {
      name: "getSchedule",
      summary: "Read a schedule",
      answer: schedule,
      handle: ({ scope, params }) => getSchedule(scope, params.scheduleId),
    }),
    endpoint("PATCH /schedules/{scheduleId}", {
      name: "updateSchedule",
      summary: "Change the fields that are given, or pause it",
      body: scheduleChanges.strict(),
      answer: schedule,
      async handle({ scope, params, body }) {
        await updateSchedule(scope, params.scheduleId, body);
        return getSchedule(scope, params.scheduleId);
      },
    }),
    endpoint("POST /schedules/{scheduleId}/run", {
      name: "runSchedule",
      summary: "Check its games now",
      answer: z.object({ queued: z.int() }),
      handle: ({ scope, params }) => runSchedule(scope, params.scheduleId),
    }),
    endpoint("DELETE /schedules/{scheduleId}", {
      name: "deleteSchedule",
      summary: "Delete a schedule",
      handle: ({ scope, params }) => deleteSchedule(scope, params.scheduleId),
    }),
  ],
};
