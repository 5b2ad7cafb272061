import type { Patch } from "@/core/healing/patch";

const PATCH: Patch = {
  type: "replace_text",
  index: 0,
  anchor: { names: ['Click "Play"'], nth: 0, of: 1 },
  was: { text: "Play" },
  change: { text: "Start" },
  insert: null,
  touches: [],
  pattern: "play → start",
  confidence: 0.9,
  reason: "The button was renamed.",
  evidence: { before: null, after: null, details: [] },
};

/** An incident for each outage, told as it opens and as it ends. The channel is off, and nothing is pending. */
export function incidentsSql(games: number, runs: number): string {
  return `
    create temp table seed_outages as
      select gen_random_uuid() as id, game_id, array_agg(distinct device) as devices, min(created_at) as opened_at,
        case when max(n) + ${games} < ${runs} then max(created_at) + interval '90 days' * ${games / runs} end as closed_at
      from seed_runs where in_outage group by game_id, spell order by opened_at;
    insert into incidents (id, kind, cause_key, cause, opened_at, closed_at, outcome)
      select id, 'broken', 'crashed ' || game_id, 'The game throws an exception.', opened_at, closed_at,
        case when closed_at is not null then 'recovered' end from seed_outages;
    insert into incident_games (incident_id, game_id, device, reason, joined_at, left_at, outcome)
      select id, game_id, unnest(devices), 'The game throws an exception.', opened_at, closed_at,
        case when closed_at is not null then 'recovered' end from seed_outages;
    insert into channels (name, kind, destination, sealed, hears, tags, enabled)
      values ('Off', 'webhook', 'nowhere', '', '{broken}', '{}', false);
    insert into deliveries (created_at, attempted_at, channel_id, incident_id, event, notice, status, attempts)
      select at, at, (select id from channels), id, event,
        jsonb_build_object('title', 'A game is broken', 'path', '/incidents/' || id), 'sent', 1
      from seed_outages, lateral (values (opened_at, 'incident.opened'), (closed_at, 'incident.closed')) told(at, event)
      where at is not null order by at;`;
}

/** An audit entry for one run in 20, two model calls for one in 50, and a patch for one in 200 of those with a template. */
export const RECORDS_SQL = `
  insert into audit_entries (created_at, actor, action, subject)
    select created_at, 'member' || n % 7 || '@example.com', 'run.started', 'Game ' || n % 5000 from seed_runs where random() < 0.05;

  insert into model_calls (created_at, run_id, game_id, device, owner, model, purpose, input_tokens, output_tokens, cost, duration_ms)
    select created_at, id, game_id, device, 'operator', 'seed/none', 'review', 1500, 80, 0.005, 2000
    from seed_runs cross join lateral generate_series(1, case when luck > 0.98 then 2 else 0 end);

  insert into model_hours (at, device, owner, calls, input_tokens, output_tokens, cost)
    select date_trunc('hour', created_at, 'UTC'), device, owner, count(*), sum(input_tokens), sum(output_tokens), sum(cost)
    from model_calls group by 1, 2, 3 order by 1;
  insert into patches (created_at, applied_at, template_id, key, patch, risk, proved, diff, run_id, attempt, game_id, device, base_version, status)
    select created_at, case when not waits then created_at end, template_id, id, '${JSON.stringify(PATCH)}', 'low', true, '[]',
      id, 1, game_id, device, 1, case when waits then 'pending' else 'applied' end
    from (select *, random() < 0.2 as waits from seed_runs where template_id is not null and random() < 0.005) proposed;
  insert into patch_games (patch_id, game_id, device, run_id, needed) select id, game_id, device, run_id, true from patches;
  insert into patch_days (patch_id, day, successes, failures)
    select id, day, 2, 0 from patches,
      generate_series(date_trunc('day', applied_at, 'UTC'), least(now(), applied_at + interval '7 days'), '1 day') day;`;

/** Own columns for every game, four past changes each and an open one for every tenth, and a submitted build each. */
export const PORTAL_SQL = `
  insert into game_columns (game_id, cells)
    select id, jsonb_build_object('Plays a day', to_char(random() ^ 4 * 1e5, 'FM999,990'), 'Outside id', 'g-' || n,
      'Partner', 'partner' || n % 200 || '@example.com') from seed_games;
  insert into changes (created_at, found_at, game_id, device, status, items, footprint, depth, run_id, before_run_id)
    select at, at, g.id, device, case when turn = 0 then 'pending' else 'approved' end,
      '[{"kind": "host", "value": "ads.example"}]', '{}', 'standard', run_id, run_id
    from seed_games g join game_states on game_id = g.id and device = 'desktop',
      generate_series(least(1, g.n % 10), 4) turn, lateral (select now() - interval '15 days' * turn - interval '1 second' * g.n) made(at);
  insert into builds (game_id, label, bytes, sha256, candidate, submitted_by, review)
    select id, 'build.zip', 1000, '', true, 'A partner', case when n % 100 = 0 then 'pending' else 'rejected' end from seed_games;`;
