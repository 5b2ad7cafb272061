import { sql } from "drizzle-orm";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { runFigures } from "@/db/schema/monitoring";
import { type Run, runs } from "@/db/schema/runs";
import { newMember } from "@/e2e/support/members";
import type { Settings } from "@/e2e/support/server";
import { REPORT_FILE } from "@/server/agent/saved-run";
import { SCOPES } from "@/server/api/rest/resources";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import type { Platform } from "@/server/platform/platform";
import { attemptKey } from "@/server/services/evidence/locations";
import { inScope } from "@/server/services/scope";

export interface Records {
  runs: (Pick<Run, "id" | "target" | "status" | "verdict" | "summary" | "attempt" | "confirmsRunId"> & {
    endings: number;
    hasReport: boolean;
  })[];
  tallied: number;
  incidents: Pick<Incident, "id" | "kind" | "causeKey" | "closedAt">[];
  parts: { incidentId: string; gameId: string }[];
}

/** A run's row shows only its last ending, so a trigger notes each one that commits. */
const COUNT_ENDINGS = [
  "create table endings (run_id uuid not null)",
  "grant select, insert on endings to public",
  `create function note_ending() returns trigger language plpgsql as
    $$ begin insert into endings values (new.id); return null; end $$`,
  `create trigger note_ending after update of status on runs for each row
    when (new.status not in ('queued', 'running')) execute function note_ending()`,
];

async function withPlatform<T>(settings: Settings, use: (platform: Platform) => Promise<T>): Promise<T> {
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "silent" }));
  return use(platform).finally(() => platform.close());
}

export function prepareWorkspace(settings: Settings): Promise<{ workspaceId: string; key: string }> {
  return withPlatform(settings, async (platform) => {
    for (const statement of COUNT_ENDINGS) await platform.db.execute(sql.raw(statement));
    const { api, workspace, scope } = await newMember(platform);
    const { key } = await api.keys.create({ workspace, name: "Faults", scopes: SCOPES });
    return { workspaceId: scope.workspaceId, key };
  });
}

export function readRecords(settings: Settings, workspaceId: string): Promise<Records> {
  return withPlatform(settings, (platform) =>
    inScope({ platform, workspaceId }, async (tx) => {
      const endings = sql<number>`(select count(*)::int from endings where run_id = runs.id)`;
      const rows = await tx.select({ run: runs, endings }).from(runs);
      const tallies = await tx.select().from(runFigures).where(sql`span = 'day' and game_id is null`);
      return {
        runs: await Promise.all(
          rows.map(async ({ run, endings }) => ({
            ...run,
            endings,
            hasReport: (await platform.store.read(`${attemptKey(run)}/${REPORT_FILE}`)) !== null,
          })),
        ),
        tallied: tallies
          .flatMap(({ counts }) => Object.entries(counts))
          .reduce((sum, [key, count]) => sum + (key.startsWith("verdict:") ? count : 0), 0),
        incidents: await tx.select().from(incidents),
        parts: await tx.select().from(incidentGames),
      };
    }),
  );
}
