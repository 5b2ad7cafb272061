import { and, eq, inArray } from "drizzle-orm";
import { changeNotice } from "@/core/alerts/change-notice";
import { VISIBLE_CHANGE } from "@/core/audits/regressions";
import {
  type ChangeItem,
  changesSince,
  type FileHistory,
  hasItem,
  OPEN_CHANGES,
  reachesOut,
  wasReleased,
  withApproved,
  withLatest,
} from "@/core/changes/changes";
import type { Footprint } from "@/core/changes/footprint";
import { plays } from "@/core/checks/check-plan";
import { isDeeper } from "@/core/checks/depth";
import { iso } from "@/core/values/time";
import { channels, deliveries } from "@/db/schema/alerts";
import type { Game } from "@/db/schema/catalogue";
import { approvedStates, type Change, changes } from "@/db/schema/changes";
import { runs } from "@/db/schema/runs";
import { attemptKey } from "../evidence/locations";
import { listensFor } from "../incidents/announce";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";

/**
 * Compares a full check with the game's approved state, and keeps the inbox in step. Resolves to whether the game's own
 * files differ from those of the check before.
 */
export async function followChanges(
  tx: LockedTransaction,
  run: JudgedRun,
  game: Game,
  now: number,
): Promise<boolean> {
  const footprint = run.report?.footprint;
  if (!footprint) return false;
  const [state] = await tx.select().from(approvedStates).where(sameCheck(approvedStates, run));
  const history = withLatest(state?.history ?? [], footprint);
  const approved = state?.footprint;
  // An error page or a wall against robots is not what the game does.
  const isAsApproved =
    plays(run.verdict) &&
    !(approved && (await keepEntry(tx, { run, game, now, footprint, approved, history }, state.runId)));
  const next = {
    history,
    ...(isAsApproved && { footprint: withApproved(approved ?? footprint, footprint), runId: run.id }),
  };
  await tx
    .insert(approvedStates)
    .values({ gameId: game.id, device: run.device, ...next })
    .onConflictDoUpdate({
      target: [approvedStates.workspaceId, approvedStates.gameId, approvedStates.device],
      set: next,
    });
  const files = state?.history.at(-1);
  return files !== undefined && wasReleased({ files }, footprint, history);
}

interface Sighting {
  run: JudgedRun;
  game: Game;
  now: number;
  footprint: Footprint;
  approved: Footprint;
  history: FileHistory;
}

function itemsOf({ run, footprint, approved, history }: Sighting, open: Change | undefined): ChangeItem[] {
  const pictures =
    run.report?.comparison?.pictures.filter(({ changedShare }) => changedShare > VISIBLE_CHANGE) ?? [];
  // The baseline has moved on since they were noted, so the pictures no longer differ from it.
  const noted = open?.items.filter(({ kind }) => kind === "picture").map(({ value }) => value) ?? [];
  const labels = new Set([...noted, ...pictures.map(({ label }) => label)]);
  const seen = changesSince(approved, footprint, history, [...labels]);
  // Whoever uploads a build means it to look different.
  const items = run.buildId ? seen.filter(reachesOut) : seen;
  const unmet =
    open && isDeeper(open.depth, run.depth) ? open.items.filter((item) => !hasItem(items, item)) : [];
  return [...items, ...unmet.filter(reachesOut)];
}

/** Resolves to whether the game has an open entry now. */
async function keepEntry(
  tx: LockedTransaction,
  sighting: Sighting,
  beforeRunId: string | null,
): Promise<boolean> {
  const { run, game, now } = sighting;
  const [open] = await tx
    .select()
    .from(changes)
    .where(and(sameCheck(changes, run), inArray(changes.status, OPEN_CHANGES)));
  const items = itemsOf(sighting, open);
  if (items.some(reachesOut)) await tx.update(runs).set({ unapproved: true }).where(eq(runs.id, run.id));
  if (items.length === 0) {
    if (open)
      await tx
        .update(changes)
        .set({ status: "gone", decidedAt: iso(now), decidedBy: null })
        .where(eq(changes.id, open.id));
    return false;
  }
  const isShallower = open && isDeeper(open.depth, run.depth);
  const seen = {
    items,
    footprint: isShallower ? withApproved(open.footprint, sighting.footprint) : sighting.footprint,
    depth: isShallower ? open.depth : run.depth,
  };
  // Words that differ each day would otherwise bring a waiting entry up again and again.
  const isNews = !open || items.some((item) => reachesOut(item) && !hasItem(open.items, item));
  const news = {
    runId: run.id,
    foundAt: iso(now),
    status: "pending" as const,
    decidedAt: null,
    decidedBy: null,
  };
  if (open)
    await tx
      .update(changes)
      .set({ ...seen, ...(isNews && news) })
      .where(eq(changes.id, open.id));
  else
    await tx.insert(changes).values({ ...seen, ...news, gameId: game.id, device: run.device, beforeRunId });
  if (isNews) await announce(tx, run, game, items);
  return true;
}

async function announce(
  tx: LockedTransaction,
  run: JudgedRun,
  game: Game,
  items: ChangeItem[],
): Promise<void> {
  const listeners = await tx
    .select({ id: channels.id })
    .from(channels)
    .where(listensFor("changes", game.tags));
  if (listeners.length === 0) return;
  const subject = { id: game.id, name: game.name, device: run.device, runId: run.id };
  const notice = changeNotice(subject, items, run.thumbnail && `${attemptKey(run)}/${run.thumbnail}`);
  await tx
    .insert(deliveries)
    .values(listeners.map(({ id }) => ({ channelId: id, event: notice.event, notice })));
}
