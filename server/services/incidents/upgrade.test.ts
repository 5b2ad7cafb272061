import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { listTables } from "@/db/tables";
import journal from "@/drizzle/meta/_journal.json";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { migrateTo, rewindTo } from "@/server/platform/backup/migrations";
import { listIncidents } from "./list-incidents";

const RELEASED = journal.entries.find(({ tag }) => tag === "0013_sums_and_search")!.when;

describe.each(DATABASES)("a false alarm from before mutes were stored, on %s", (database) => {
  const platform = platformOn(database);

  test("goes on muting only its games that have not passed since", async () => {
    const workspaceId = randomUUID();
    await platform.db.transaction(async (tx) => {
      await rewindTo(
        tx,
        (await listTables(tx)).map(({ name }) => name),
        RELEASED,
      );
      const enter = (id: string) => tx.execute(sql`select set_config('playproof.workspace_id', ${id}, true)`);
      await enter(workspaceId);
      for (const statement of [
        `insert into workspaces (id, slug, name) values ('${workspaceId}', 'old', 'Old')`,
        "insert into projects (name) values ('Games')",
        `insert into games (project_id, name, target) select id, state, 'https://games.example/' || state from projects, unnest('{failing,passed}'::text[]) state`,
        `insert into incidents (kind, cause_key, cause, opened_at, closed_at, outcome) values ('broken', 'host games.example', 'Down', now() - interval '2 hours', now() - interval '1 hour', 'false-alarm')`,
        `insert into incident_games (incident_id, game_id, device, reason, joined_at, left_at, outcome) select incidents.id, games.id, 'desktop', 'Down', opened_at, closed_at, outcome from incidents, games`,
        `insert into game_states (game_id, device, run_id, run_started_at, target, verdict, tracks)
          select id, 'desktop', gen_random_uuid(), now(), target, 'broken', jsonb_build_object('broken', jsonb_build_object('goodAt',
            round(extract(epoch from now() - case name when 'passed' then interval '55 minutes' else interval '3 hours' end) * 1000))) from games`,
      ])
        await tx.execute(sql.raw(statement));
      await enter("");
      await migrateTo(tx);
    });
    const muting = async (search: string) =>
      (await listIncidents({ platform, workspaceId }, { state: "muting", search })).incidents;
    expect([await muting("failing"), await muting("passed")]).toMatchObject([[{ mutedCount: 1 }], []]);
  });
});
