import { and, arrayContains, arrayOverlaps, eq, gt, isNull, ne, type SQL } from "drizzle-orm";
import { changeWords } from "@/core/alerts/change-notice";
import { type Day, dailyNotice } from "@/core/alerts/daily-notice";
import type { NoticeGame } from "@/core/alerts/notice";
import { nextFire } from "@/core/schedule/cron";
import { DAY, iso } from "@/core/values/time";
import { channels, deliveries, incidentGames, incidents } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { changes } from "@/db/schema/changes";
import { cellsOf } from "../games/own-columns";
import type { LockedTransaction } from "../monitors/lock-monitor";

/** Writes each channel's digest once its hour has come. After downtime, one digest covers all that was missed. */
export async function writeDigests(tx: LockedTransaction, now: number): Promise<void> {
  const listeners = await tx
    .select()
    .from(channels)
    .where(and(eq(channels.enabled, true), arrayContains(channels.hears, ["daily"])));
  for (const { id, createdAt, digestedAt, digestHour, timeZone, tags } of listeners) {
    if (nextFire(`0 ${digestHour} * * *`, timeZone, Date.parse(digestedAt ?? createdAt)) > now) continue;
    const theirs = tags.length > 0 ? arrayOverlaps(games.tags, tags) : undefined;
    const notice = dailyNotice(await selectDay(tx, theirs, digestedAt ?? iso(now - DAY)), await cellsOf(tx));
    await tx.insert(deliveries).values({ channelId: id, event: notice.event, notice, createdAt: iso(now) });
    await tx
      .update(channels)
      .set({ digestedAt: iso(now) })
      .where(eq(channels.id, id));
  }
}

async function selectDay(tx: LockedTransaction, theirs: SQL | undefined, since: string): Promise<Day> {
  const { device, runId, reason, outcome, joinedAt, leftAt } = incidentGames;
  const broken = (which: SQL | undefined): Promise<NoticeGame[]> =>
    tx
      .select({ id: games.id, name: games.name, device, runId, reason, outcome })
      .from(incidentGames)
      .innerJoin(incidents, and(eq(incidents.id, incidentGames.incidentId), eq(incidents.kind, "broken")))
      .innerJoin(games, eq(games.id, incidentGames.gameId))
      .where(and(theirs, which))
      .orderBy(games.name);
  const changed = await tx
    .select({
      id: games.id,
      name: games.name,
      device: changes.device,
      runId: changes.runId,
      items: changes.items,
    })
    .from(changes)
    .innerJoin(games, eq(games.id, changes.gameId))
    .where(and(theirs, gt(changes.foundAt, since), ne(changes.status, "gone")))
    .orderBy(games.name);
  const failing = new Set((await broken(isNull(leftAt))).map(({ id }) => id));
  const recovered = await broken(and(gt(leftAt, since), eq(outcome, "recovered")));
  return {
    broke: await broken(and(gt(joinedAt, since), isNull(leftAt))),
    recovered: recovered.filter(({ id }) => !failing.has(id)),
    changed: changed.map(({ items, ...game }) => ({
      ...game,
      reason: items.slice(0, 2).map(changeWords).join(". "),
      outcome: null,
    })),
    stillBroken: failing.size,
  };
}
