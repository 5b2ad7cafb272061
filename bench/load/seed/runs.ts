/** A game that breaks stays broken for this many of its runs. */
const OUTAGE = 4;

/**
 * The games take turns, evenly over 90 days: 2% of runs are in an outage, 1% flaky, 4% degraded and 2% inconclusive.
 * Confirming runs come on top. No run has a report or records, as after retention: lists read neither.
 */
export function runsSql(games: number, runs: number): string {
  return `
    create temp table seed_runs as
      select *, case when in_outage or luck < 0.01 then 'broken' when luck < 0.05 then 'degraded'
        when luck < 0.07 then 'inconclusive' else 'playable' end as verdict
      from (
        select gen_random_uuid() as id, g.id as game_id, g.template_id, r.n, r.n / ${games * OUTAGE} as spell,
          now() - interval '1 minute' - interval '90 days' * (1 - (r.n + 1.0) / ${runs})::float as created_at,
          case when has_two and r.n / ${games} % 2 = 1 then 'mobile' else 'desktop' end as device,
          r.n / ${games} % ${OUTAGE} <= has_two::int as starts_spell,
          hashint8(g.n * 1000003::bigint + r.n / ${games * OUTAGE}) % 50 = 0 as in_outage,
          random() as luck, load_ms * (0.8 + 0.4 * random()) as load_ms, 16.7 * (1 + 2 * random() ^ 6) as frame_ms
        from generate_series(0, ${runs - 1}) r(n) join seed_games g on g.n = r.n % ${games} order by r.n
      ) drawn;

    insert into runs (id, created_at, started_at, finished_at, game_id, target, device, status, attempt, last_seq,
        trigger, confirms_run_id, flaky, template_id, verdict, summary, duration_ms, thumbnail, first_frame_ms, frame_ms, finding_codes, note_codes)
      select case when confirms then gen_random_uuid() else id end, at, at, at + interval '20 seconds', game_id,
        'upload:' || game_id, device, 'completed', 1, 12, case when confirms then 'confirmation' else 'schedule' end,
        case when confirms then id end, not confirms and verdict = 'broken' and not in_outage, template_id, outcome,
        'It loads, starts and answers to the arrow keys and Space, and is ' || outcome || '.', 20000, 'frames/1.webp', load_ms, frame_ms,
        case outcome when 'playable' then '{}'
          when 'broken' then array[(array['crashed', 'frozen', 'input-dead', 'script-failed', 'stuck-loading'])[1 + spell % 5]]
          when 'degraded' then array[case when n % 997 = 0 then 'flood' else 'missing-asset' end] else '{bot-wall}' end,
        case when n % 9973 = 0 then '{popup}' when n % 3 = 0 then '{failed-request}' else '{}' end::text[]
      from seed_runs, lateral (
        select false, created_at, verdict union all
        select true, created_at + interval '30 seconds', case when in_outage then 'broken' else 'playable' end
        where verdict = 'broken' and (starts_spell or not in_outage)
      ) made(confirms, at, outcome);

    insert into game_states (game_id, device, run_id, run_started_at, target, verdict)
      select distinct on (game_id, device) game_id, device, id, created_at, target, verdict
      from runs where created_at > now() - interval '90 days' * ${(3 * games) / runs}
      order by game_id, device, created_at desc;`;
}

/** What `tallyRun` would have made of them. */
export const TALLIES_SQL = `
  set enable_sort = off;
  create temp table seed_tallies as
    select game_id, device, span, date_trunc(span, created_at, 'UTC') as at, key, count(*) as total,
      count(*) filter (where flaky and key like 'verdict:%') as flakes
    from runs, unnest(array['day', 'hour']) span, unnest(
      array['verdict:' || verdict, 'load:' || round(ln(first_frame_ms) / ln(1.05::float)),
        'frame:' || round(ln(frame_ms) / ln(1.05::float)), 'finding:' || finding_codes[1]]) key
    where confirms_run_id is null and key is not null and (span = 'day' or created_at > now() - interval '2 days')
    group by 1, 2, 3, 4, 5;
  insert into run_figures (game_id, device, span, at, counts, flakes)
    select game_id, device, span, at, jsonb_object_agg(key, total), sum(flakes) from (
      select * from seed_tallies union all
      select null, device, span, at, key, sum(total)::bigint, sum(flakes)::bigint from seed_tallies group by 2, 3, 4, 5
    ) parts group by at, span, game_id, device order by at;
  insert into group_figures (project_id, tag, span, at, device, counts)
    select project_id, tag, span, at, device, jsonb_object_agg(key, total) from (
      select project_id, tag, span, at, device, key, sum(total) as total
      from seed_tallies join (
        select id, project_id, null from games union all select id, null, null from games
        union all select id, project_id, unnest(tags) from games union all select id, null, unnest(tags) from games
      ) groups(id, project_id, tag) on id = game_id
      group by 1, 2, 3, 4, 5, 6
    ) sums group by at, span, project_id, tag, device order by at;
  reset enable_sort;`;
