import { and, gte, inArray, isNull, lt, not, type SQL, sql } from "drizzle-orm";
import { DAY, iso } from "@/core/values/time";
import { daysKept } from "@/core/workspace/retention";
import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { incidentGames } from "@/db/schema/alerts";
import { runActions, runControls, runDecisions, runEvents } from "@/db/schema/run-records";
import { replays, runs } from "@/db/schema/runs";
import type { Platform } from "@/server/platform/platform";
import { discardFolders } from "../evidence/discard-folders";
import { runKey } from "../evidence/locations";
import { inScope, type Scope } from "../scope";
import { currentWorkspaceRow } from "../workspaces/current-workspace";
import { isNeeded } from "./is-needed";
import { selectRetention } from "./manage-retention";

const BATCH = 100;

interface Place {
  id: string;
  /** With all its digits. */
  time: string;
}

/** Which runs lose their evidence. */
interface Rule {
  days: number | null;
  /** Earlier runs have been gone through. */
  since?: string | null;
  only?: SQL;
}
type FindRule = (tx: Transaction) => Promise<Rule>;

/** It passed, and so did a later run of the same check and build on that day. */
const isRepeatedPass = sql`runs.verdict in ('playable', 'degraded') and exists (
  select from runs later
  where later.game_id = runs.game_id and later.created_at > runs.created_at
    and later.created_at < date_trunc('day', runs.created_at, 'UTC') + interval '24 hours'
    and later.verdict = runs.verdict and later.device = runs.device and later.target = runs.target
    and later.condition is not distinct from runs.condition and later.host is not distinct from runs.host
    and later.further_template_id is not distinct from runs.further_template_id
    and later.build_id is not distinct from runs.build_id
    and (later.full_run_id is null or runs.full_run_id is not null)
    and later.trigger <> 'trial' and later.candidate = runs.candidate and not later.without_pictures)`;

/** Every workspace that does not keep all of its evidence for ever. */
export async function pruningScopes(platform: Platform): Promise<Scope[]> {
  const rows = await platform.db.select().from(workspaces);
  return rows
    .filter(
      ({ retentionDays, thinAfterDays }) => retentionDays ?? thinAfterDays ?? platform.config.retentionDays,
    )
    .map(({ id }) => ({ platform, workspaceId: id }));
}

/** Takes the evidence of old runs that nothing needs. `sweepFolders` then removes their files. */
export async function pruneRuns(scope: Scope, now: number, stop?: AbortSignal): Promise<void> {
  await pruneBy(scope, async (tx) => ({ days: daysKept(await selectRetention(scope, tx)) }), now, stop);
  const { days } = await pruneBy(scope, thinning, now, stop);
  if (days === null || stop?.aborted) return;
  // What thinning keeps piles up, and must not be gone through again each time.
  await inScope(scope, (tx) => tx.update(workspaces).set({ thinnedUntil: iso(now - days * DAY) }));
}

async function thinning(tx: Transaction): Promise<Rule> {
  const { thinAfterDays, thinnedUntil } = await currentWorkspaceRow(tx);
  return { days: thinAfterDays, since: thinnedUntil, only: isRepeatedPass };
}

/** A batch to a transaction. Resolves to the rule as it last stood. */
async function pruneBy(scope: Scope, findRule: FindRule, now: number, stop?: AbortSignal): Promise<Rule> {
  for (let after: Place | undefined; ; ) {
    const { rule, next } = await inScope(scope, async (tx) => {
      // Read for each batch, so that correcting a mistaken setting stops the loss at once.
      const rule = await findRule(tx);
      return { rule, next: await pruneBatch(scope, tx, rule, now, after) };
    });
    // The built-in database answers without yielding, and requests must get their turn.
    await new Promise(setImmediate);
    if (!next || stop?.aborted) return rule;
    after = next;
  }
}

/** Resolves to where the next batch starts, if there may be one. */
async function pruneBatch(
  scope: Scope,
  tx: Transaction,
  { days, since, only }: Rule,
  now: number,
  after?: Place,
): Promise<Place | undefined> {
  if (days === null) return undefined;
  const isNew = since ? gte(runs.createdAt, since) : undefined;
  const isNext =
    after && sql`(${runs.createdAt}, ${runs.id}) > (${after.time}::text::timestamptz, ${after.id}::uuid)`;
  const old = await tx
    .select({ id: runs.id, time: sql<string>`${runs.createdAt}::text` })
    .from(runs)
    .where(and(isNull(runs.prunedAt), lt(runs.createdAt, iso(now - days * DAY)), isNew, isNext))
    .orderBy(runs.createdAt, runs.id)
    .limit(BATCH)
    .for("update", { skipLocked: true });
  if (old.length === 0) return undefined;
  // A statement of its own sees every pin, link and replay that was made before the locks.
  const pruned = await tx
    .update(runs)
    .set({ prunedAt: iso(now), report: null, thumbnail: null, sealedTemplate: null })
    .where(
      and(
        inArray(
          runs.id,
          old.map(({ id }) => id),
        ),
        only,
        not(isNeeded),
      ),
    )
    .returning({ id: runs.id, gameId: runs.gameId });
  if (pruned.length > 0) {
    const ids = pruned.map(({ id }) => id);
    for (const table of [runEvents, runActions, runDecisions, runControls, replays]) {
      await tx.delete(table).where(inArray(table.runId, ids));
    }
    await tx
      .update(incidentGames)
      .set({ pictureKey: null })
      .where(
        and(
          inArray(
            incidentGames.gameId,
            pruned.map(({ gameId }) => gameId),
          ),
          inArray(incidentGames.runId, ids),
        ),
      );
    await discardFolders(
      tx,
      ids.map((id) => runKey(scope.workspaceId, id)),
      now,
    );
  }
  return old[BATCH - 1];
}
