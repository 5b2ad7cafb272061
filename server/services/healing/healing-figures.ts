import { and, eq, gt, gte, inArray, isNotNull, or, sql } from "drizzle-orm";
import { FIGURE_DAYS, type PatchFigures, patchFiguresOf } from "@/core/patches/figures";
import { INBOX_STATUSES } from "@/core/patches/status";
import { DAY, iso, startOf } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { patchDays, patches } from "@/db/schema/healing";
import { runs, speaksForGame } from "@/db/schema/runs";
import { inScope, type Scope } from "../scope";
import { countedOnce } from "./later-runs";
import { type Recommendation, selectRecommendations } from "./recommendations";

const MAX_RECOMMENDATIONS = 20;

export interface HealingFigures extends PatchFigures {
  /** Patches that are pending or blocked. */
  inbox: number;
}

export function getHealingFigures(
  scope: Scope,
  now = Date.now(),
): Promise<HealingFigures & { recommendations: Recommendation[] }> {
  return inScope(scope, async (tx) => ({
    ...(await selectHealingFigures(tx, now)),
    recommendations: (await selectRecommendations(tx)).slice(0, MAX_RECOMMENDATIONS),
  }));
}

export async function selectHealingFigures(tx: Transaction, now: number): Promise<HealingFigures> {
  const since = iso(now - FIGURE_DAYS * DAY);
  const firstDay = iso(startOf(DAY, now) - (FIGURE_DAYS - 1) * DAY);
  const later = tx
    .select({
      patchId: patchDays.patchId,
      successes: sql<number>`sum(${patchDays.successes})::int`.as("successes"),
      failures: sql<number>`sum(${patchDays.failures})::int`.as("failures"),
      allHeld: countedOnce("all", "successes").as("all_held"),
      allFailed: countedOnce("all", "failures").as("all_failed"),
      typeHeld: countedOnce("type", "successes").as("type_held"),
      typeFailed: countedOnce("type", "failures").as("type_failed"),
    })
    .from(patchDays)
    .where(gte(patchDays.day, firstDay))
    .groupBy(patchDays.patchId)
    .as("later");
  const { templateId, status, patch, createdAt, appliedAt, automatic } = patches;
  const rows = await tx
    .select({
      ...{ templateId, status, patch, createdAt, appliedAt, automatic },
      successes: sql<number>`coalesce(${later.successes}, 0)`,
      failures: sql<number>`coalesce(${later.failures}, 0)`,
      ...{
        allHeld: later.allHeld,
        allFailed: later.allFailed,
        typeHeld: later.typeHeld,
        typeFailed: later.typeFailed,
      },
    })
    .from(patches)
    .leftJoin(later, eq(later.patchId, patches.id))
    .where(or(gt(createdAt, since), gt(appliedAt, since), isNotNull(later.patchId)));
  const runsInADay = await tx.$count(
    runs,
    and(
      gt(runs.createdAt, iso(now - DAY)),
      isNotNull(runs.templateId),
      isNotNull(runs.verdict),
      speaksForGame,
    ),
  );
  const counted = rows.map(({ patch: { type, confidence }, ...row }) => ({
    ...row,
    type,
    confidence,
    once: {
      all: { successes: row.allHeld ?? 0, failures: row.allFailed ?? 0 },
      type: { successes: row.typeHeld ?? 0, failures: row.typeFailed ?? 0 },
    },
  }));
  return {
    ...patchFiguresOf(counted, runsInADay, now),
    inbox: await tx.$count(patches, inArray(status, INBOX_STATUSES)),
  };
}
