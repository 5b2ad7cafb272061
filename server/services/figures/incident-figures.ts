import { and, eq, gte, isNull, or, sql } from "drizzle-orm";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { incidents } from "@/db/schema/alerts";
import { involving } from "../incidents/list-incidents";
import { found } from "../refusal";
import type { FigureFilter } from "./get-figures";

/** Of broken games alone. */
export interface IncidentFigures {
  opened: number;
  open: number;
  falseAlarms: number;
  /** The median, over those that opened in the range and recovered. */
  recoveryMs: number | null;
}

export async function selectIncidentFigures(
  tx: Transaction,
  filter: FigureFilter,
  from: number,
): Promise<IncidentFigures> {
  const inRange = gte(incidents.openedAt, iso(from));
  const rows = await tx
    .select({
      opened: sql<number>`count(*) filter (where ${inRange})::int`,
      open: sql<number>`count(*) filter (where closed_at is null)::int`,
      falseAlarms: sql<number>`count(*) filter (where outcome = 'false-alarm')::int`,
      recoveryMs: sql<
        number | null
      >`percentile_cont(0.5) within group (order by extract(epoch from closed_at - opened_at) * 1000)
        filter (where outcome = 'recovered')`,
    })
    .from(incidents)
    .where(and(eq(incidents.kind, "broken"), or(inRange, isNull(incidents.closedAt)), involving(filter)));
  return found(rows, "workspace");
}
