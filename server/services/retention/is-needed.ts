import { sql } from "drizzle-orm";
import { OPEN_CHANGES } from "@/core/changes/changes";
import { INBOX_STATUSES } from "@/core/patches/status";
import { isFullRun, speaksForGame } from "@/db/schema/runs";

const laterOfSameCheck = sql`
  select from runs later
  where later.game_id = runs.game_id and later.created_at > runs.created_at and later.device = runs.device
    and later.condition is not distinct from runs.condition and later.target = runs.target
    and later.further_template_id is not distinct from runs.further_template_id
    and later.host is not distinct from runs.host and later.trigger <> 'trial' and not later.candidate
    and later.full_run_id is null and (runs.unapproved or not later.unapproved)`;

/** What `chooseReferences` or `healingOfRun` would pick: it passed, and no later run of its kind did as well. */
const isReference = sql`
  ${speaksForGame} and ${isFullRun} and coalesce(runs.verdict in ('playable', 'degraded'), false) and not exists (
    ${laterOfSameCheck} and later.verdict in ('playable', runs.verdict)
      and (later.depth <> 'quick' or runs.depth = 'quick'))`;

/** The same for the current build, which after a way back is not the latest. */
const isReferenceOfBuild = sql`
  ${speaksForGame} and ${isFullRun} and coalesce(runs.verdict = 'playable', false)
  and exists (select from games where games.id = runs.game_id and games.build_id = runs.build_id)
  and not exists (${laterOfSameCheck} and later.build_id = runs.build_id and later.verdict = 'playable'
    and (later.depth <> 'quick' or runs.depth = 'quick'))`;

/** It holds the faults to play again, and the places that deep play goes on from. */
const isLastTour = sql`runs.toured and ${speaksForGame} and not exists (${laterOfSameCheck} and later.toured)`;

/** Probes compare with it, and its picture stands for the game. */
const isLatest = sql`exists (
  select from game_states state
  where state.game_id = runs.game_id and runs.id in (state.run_id, state.doubted_run_id))`;

const isInUse = sql`
  runs.status in ('queued', 'running')
  or exists (select from replays where replays.run_id = runs.id and replays.status in ('queued', 'running'))
  or exists (
    select from runs active where active.game_id = runs.game_id and active.status in ('queued', 'running')
      and runs.id in (active.baseline_run_id, active.plain_run_id, active.confirms_run_id))`;

/** The run that opened it, the one which that confirmed, and those of the same check since. */
const isOfOpenIncident = sql`exists (
  select from incident_games part
  join incidents on incidents.id = part.incident_id and incidents.closed_at is null
  left join runs opening on opening.id = part.run_id
  where part.game_id = runs.game_id and part.device = runs.device and (
    runs.id in (opening.id, opening.confirms_run_id)
    or (runs.created_at >= part.joined_at and runs.condition is not distinct from part.condition
      and runs.further_template_id is not distinct from part.further_template_id)))`;

const isShared = sql`exists (select from shares where shares.run_id = runs.id)`;

const awaitsReview = sql`exists (
  select from patches where patches.status in ${INBOX_STATUSES}
    and (patches.run_id = runs.id or patches.id = any(runs.patch_ids)))`;

/** A change is shown beside the run of the approved state. */
const showsChange = sql`exists (select from approved_states state where state.game_id = runs.game_id and state.run_id = runs.id)
  or exists (select from changes where changes.game_id = runs.game_id and changes.status in ${OPEN_CHANGES} and changes.run_id = runs.id)`;

const isSubmitted = sql`exists (select from builds where builds.id = runs.build_id and builds.review = 'pending')`;

/** Of a row of `runs`: its evidence stays, however old it is. */
export const isNeeded = sql`(runs.pinned or (${sql.join(
  [
    isLatest,
    isShared,
    isInUse,
    isOfOpenIncident,
    awaitsReview,
    isReference,
    isReferenceOfBuild,
    isLastTour,
    showsChange,
    isSubmitted,
  ],
  sql`) or (`,
)}))`;
