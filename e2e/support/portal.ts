import { eq } from "drizzle-orm";
import type { Footprint } from "@/core/changes/footprint";
import type { Finding, Report, Verdict } from "@/core/evidence/report";
import { MINUTE } from "@/core/values/time";
import { deliveries } from "@/db/schema/alerts";
import { type Game, games } from "@/db/schema/catalogue";
import { type Run, runs } from "@/db/schema/runs";
import { scheduleInput } from "@/server/api/inputs/monitoring";
import { tick } from "@/server/services/monitors/tick";
import { claimRun } from "@/server/services/runs/claim-run";
import { completeRun } from "@/server/services/runs/end-run";
import { startRun } from "@/server/services/runs/start-run";
import { createSchedule } from "@/server/services/schedules/save-schedule";
import { inScope } from "@/server/services/scope";
import type { Member } from "./members";
import { report } from "./runs";

type Ending = Verdict | Report;

/** A cadence that does not come due during a test. */
export const MONTHS_AWAY = { cron: `0 0 1 ${((new Date().getMonth() + 6) % 12) + 1} *` };

/** A report whose first finding has these details. */
export function failing(code: string, details: string[] = [], verdict: Verdict = "broken"): Report {
  const message = `It fails with ${code}.`;
  const finding: Finding = { code, severity: "error", message, fix: "", evidence: [], details };
  return { ...report(verdict, message), findings: [finding] };
}

/** A workspace on a clock of its own, whose runs end as a test says. No worker runs, so no address is ever opened. */
export function portalOf(member: Member) {
  const { scope } = member;
  const portal = {
    ...member,
    now: Date.now(),

    async addGames(count: number, settings: Partial<Game> = {}) {
      const [project] = await member.api.projects.list({ workspace: member.workspace });
      return inScope(scope, async (tx) => {
        const first = await tx.$count(games);
        const rows = Array.from({ length: count }, (_, index) => ({
          projectId: project!.id,
          name: `Game ${first + index}`,
          target: `https://games.example/${first + index}/`,
          ...settings,
        }));
        return tx.insert(games).values(rows).returning();
      });
    },

    /** Hourly, of all games, unless the settings say otherwise. */
    async schedule(settings: object = {}) {
      const parsed = scheduleInput.parse({ name: "Hourly", cadence: { everyMinutes: 60 }, ...settings });
      return (await createSchedule(scope, parsed, portal.now)).scheduleId;
    },

    /** Moves the clock on in one step, and runs the scheduler. */
    async pass(minutes: number) {
      portal.now += minutes * MINUTE;
      await tick(scope, portal.now);
    },

    queued: () =>
      inScope(scope, (tx) => tx.select().from(runs).where(eq(runs.status, "queued")).orderBy(runs.createdAt)),

    async end(runId: string, ending: Ending) {
      const run = (await claimRun(scope, runId))!;
      await completeRun(scope, run, typeof ending === "string" ? report(ending) : ending, portal.now);
      return run;
    },

    /** Ends every waiting run, and those that their endings queue. */
    async play(ending: Ending | ((run: Run) => Ending)) {
      for (let waiting = await portal.queued(); waiting.length > 0; waiting = await portal.queued()) {
        for (const run of waiting)
          await portal.end(run.id, typeof ending === "function" ? ending(run) : ending);
      }
    },

    /** One run by hand with the first ending, and then the runs that it leads to with the others. */
    async check(game: Game, first: Ending, ...others: Ending[]) {
      const run = await portal.end((await startRun(scope, game.id)).runId, first);
      for (const ending of others) await portal.end((await portal.queued())[0]!.id, ending);
      return run;
    },

    outbox: () => inScope(scope, (tx) => tx.select().from(deliveries).orderBy(deliveries.position)),
    heard: async () => (await portal.outbox()).map(({ notice }) => notice.title),
    incidents: async () => (await member.api.incidents.list({ workspace: member.workspace })).incidents,

    /** A webhook whose host is reserved never to exist, unless the settings name another. */
    addChannel(settings: object = {}) {
      const defaults = {
        name: "Team",
        kind: "webhook" as const,
        address: "https://hooks.invalid/",
        tags: [],
      };
      const hears = ["broken" as const, "inconclusive" as const];
      return member.api.channels.create({
        workspace: member.workspace,
        settings: { ...defaults, hears, ...settings },
      });
    },
  };
  return portal;
}

/** A full check's report of a game that does and shows this. */
export function showing(footprint: Partial<Footprint> = {}, ending: Report = report("playable")): Report {
  const usual = {
    hosts: ["cdn.example"],
    popups: [],
    links: [],
    texts: ["Start"],
    files: { code: "a", page: "a" },
  };
  return { ...ending, kind: "full", footprint: { ...usual, ...footprint } };
}
