import { z } from "zod";
import { INCIDENT_KINDS, INCIDENT_STATES } from "@/core/alerts/incident";
import { TOPICS } from "@/core/alerts/notice";
import { RANGE_NAMES } from "@/core/catalogue/figures";
import { GAME_STATUSES } from "@/core/catalogue/game-status";
import { tagSchema, tagsSchema } from "@/core/catalogue/tags";
import { CHANGE_STATUSES } from "@/core/changes/changes";
import { BROWSERS } from "@/core/checks/browsers";
import { DEVICES, VERDICTS } from "@/core/evidence/report";
import { shortestGap } from "@/core/schedule/cron";
import { isTimeZone } from "@/core/schedule/wall-clock";
import { oneLine } from "@/core/text/text";
import { DAY, MINUTE } from "@/core/values/time";
import { email, id, name, note, searchText } from "./common";
import { depthFields } from "./games";

const LEAST_MINUTES = 5;

function minutes(subject: string, least: number, most: number): z.ZodInt {
  const rule = `${subject} must be a whole number of minutes from ${least} to ${most}.`;
  return z.int(rule).min(least, rule).max(most, rule);
}

function words(subject: string, most: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(most, `${subject} can have at most ${most} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, `${subject} has a character that cannot be shown.`);
}

/** For a union of two: the fault is told in the words of the one that was meant. */
function secondIfItHas(key: string): z.core.$ZodUnionParams {
  return { error: ({ input, errors }) => errors[Number(key in Object(input))]?.[0]?.message };
}

const gameIds = z.array(id).max(1000, "A list can have at most 1,000 games. Cover more by tag or project.");

const cron = words("A cron expression", 120)
  .overwrite((text) => text.replace(/\s+/g, " "))
  .superRefine((expression, context) => {
    try {
      const gap = shortestGap(expression);
      if (gap > 366 * DAY) context.addIssue("Checks must come at least once a year.");
      if (gap < LEAST_MINUTES * MINUTE)
        context.addIssue(`Checks must be at least ${LEAST_MINUTES} minutes apart.`);
    } catch (error) {
      const why = oneLine((error as Error).message, 100);
      context.addIssue(
        `That cron expression cannot be used: ${why}. For example, "0 6 * * 1-5" is 06:00 on weekdays.`,
      );
    }
  });

const clockTime = z.iso.time({
  precision: -1,
  error: "Give each window's start and end as a time, such as 02:30.",
});
const WHEN_RULE = "Give each window's start and end as a date and time, such as 2030-01-31T02:30.";
const wallTime = z.iso.datetime({ local: true, precision: -1, error: WHEN_RULE }).length(16, WHEN_RULE);

export const window = z.union(
  [
    z.object({
      days: z.array(z.int().min(0).max(6)).min(1, "Choose at least one day for each weekly window.").max(7),
      start: clockTime,
      end: clockTime,
    }),
    z
      .object({ from: wallTime, to: wallTime })
      .refine(({ from, to }) => from < to, "A window must end after it starts."),
  ],
  secondIfItHas("from"),
);

export const timeZone = z
  .string()
  .max(64)
  .refine(isTimeZone, "That is not a time zone. Use a name such as Europe/Paris.");

const scheduleFields = {
  name: name("schedule"),
  covers: z.discriminatedUnion("by", [
    z.object({ by: z.literal("all") }),
    z.object({ by: z.literal("project"), projectId: id }),
    z.object({ by: z.literal("tags"), tags: tagsSchema.min(1, "Choose at least one tag.") }),
    z.object({ by: z.literal("games"), gameIds: gameIds.min(1, "Choose at least one game.") }),
  ]),
  cadence: z.union(
    [
      z.strictObject({ everyMinutes: minutes("The interval", LEAST_MINUTES, 31 * 24 * 60) }),
      z.strictObject({ cron, spreadMinutes: minutes("The spread", 0, 24 * 60).default(30) }),
    ],
    secondIfItHas("cron"),
  ),
  timeZone,
  windows: z.array(window).max(10, "A schedule can have at most 10 maintenance windows."),
  probeMinutes: minutes("The time between probes", 1, 24 * 60).nullable(),
  depth: depthFields.depth.nullable().describe("Null leaves it to each game."),
  budgetSeconds: depthFields.budgetSeconds.nullable().describe("For deep play. Null leaves it to each game."),
  paused: z.boolean(),
};

export const scheduleChanges = z.object(scheduleFields).partial();
export const scheduleInput = z.object({
  ...scheduleFields,
  covers: scheduleFields.covers.default({ by: "all" }),
  timeZone: scheduleFields.timeZone.default("UTC"),
  windows: scheduleFields.windows.default([]),
  probeMinutes: scheduleFields.probeMinutes.default(null),
  depth: scheduleFields.depth.default(null),
  budgetSeconds: scheduleFields.budgetSeconds.default(null),
  paused: scheduleFields.paused.default(false),
});

export const snoozeMinutes = minutes("A snooze", 0, 30 * 24 * 60);

export const channelSettings = z.object({
  name: name("channel"),
  address: z.string().trim().min(1, "Enter the channel's address.").max(2000, "That address is too long."),
  hears: z.array(z.enum(TOPICS)).min(1, "Choose at least one thing to hear of.").max(TOPICS.length),
  tags: tagsSchema,
  digestHour: z.int().min(0).max(23).optional(),
  timeZone: timeZone.optional(),
});

const TIME_RULE = "That is not a time, such as 2030-01-31T00:00:00Z.";
const instant = z.iso
  .datetime({ offset: true, error: TIME_RULE })
  .regex(/^[1-9].*(Z|[+-](0\d|1[0-4]):\d\d)$/, TIME_RULE);
const device = z.enum(DEVICES).optional();
const browser = z.enum(BROWSERS);

export const gameFilter = z
  .object({ gameId: id, projectId: id, tag: tagSchema, search: searchText })
  .partial();
export const wallFilter = gameFilter.extend({ status: z.enum(GAME_STATUSES).optional() });
export const figureFilter = gameFilter.extend({ device, range: z.enum(RANGE_NAMES).default("7d") });

export const runFilter = gameFilter
  .extend({
    device,
    browser,
    verdict: z.enum(VERDICTS),
    finding: words("A finding's code", 80),
    note: words("A note's code", 80),
    flaky: z.boolean(),
    counted: z.boolean(),
    conclusive: z.boolean(),
    from: instant,
    to: instant,
  })
  .partial();

export const incidentFilter = gameFilter
  .extend({
    device,
    browser,
    state: z.enum(INCIDENT_STATES),
    kind: z.enum(INCIDENT_KINDS),
    from: instant,
    owner: words("An owner", 254),
  })
  .partial();

export const triage = z
  .strictObject({
    owner: email.nullable().describe("A member's mail address."),
    waitingOnPartner: z.boolean(),
  })
  .partial()
  .refine((change) => Object.keys(change).length > 0, "Give owner or waitingOnPartner.");

export const incidentNote = note.min(1, "Write a note first.");

export const changeFilter = gameFilter.extend({ status: z.enum(CHANGE_STATUSES).default("pending") });

export const changeDecision = z.object({
  status: z.enum(["approved", "rejected"]),
  changes: z
    .array(
      z.object({
        id: id.toLowerCase(),
        runId: id
          .toLowerCase()
          .optional()
          .describe("As it was listed. A change that has grown since is left undecided."),
      }),
    )
    .min(1, "Select a change first.")
    .max(1000, "Select at most 1000 changes."),
});
