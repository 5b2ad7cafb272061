import { and, desc, eq, isNull, lte, ne } from "drizzle-orm";
import { deviceUnder, plays } from "@/core/checks/check-plan";
import { isBrowser, type Variant } from "@/core/checks/variants";
import { DEVICES, type Device } from "@/core/evidence/report";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { isActive, type Run, runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import { found } from "../refusal";
import { selectConditionRuns } from "./condition-runs";

/** The devices' runs of one check are queued within this of each other. */
const TOGETHER_MS = 1000;

export interface GridCell {
  device: Device;
  condition: Variant | null;
  /** `waiting` for its plain run, `skipped` because that did not pass, or `behind` an earlier run that still waits for its browser. */
  run: Pick<Run, "id" | "status" | "verdict" | "summary"> | "waiting" | "skipped" | "behind";
}

const { id, device, status, verdict, summary, conditions, createdAt } = runs;
const PLAIN = { id, device, status, verdict, summary, conditions, createdAt };
type Plain = Pick<Run, keyof typeof PLAIN>;

/** A run's check by device and condition. Another device shows its latest check at the time. Empty with no conditions. */
export async function conditionGrid(tx: Transaction, run: Run, devices: Device[]): Promise<GridCell[]> {
  const plain = run.plainRunId
    ? found(await tx.select(PLAIN).from(runs).where(eq(runs.id, run.plainRunId)), "run")
    : run;
  if (run.trigger === "trial" || run.furtherTemplateId) return [];
  const cells = await cellsOf(tx, plain);
  for (const other of DEVICES.filter((one) => one !== plain.device && devices.includes(one))) {
    const [beside] = await tx
      .select(PLAIN)
      .from(runs)
      .where(
        and(
          sameCheck(runs, { gameId: run.gameId, device: other }),
          ne(runs.trigger, "trial"),
          eq(runs.target, run.target),
          run.buildId ? eq(runs.buildId, run.buildId) : isNull(runs.buildId),
          lte(runs.createdAt, iso(Date.parse(plain.createdAt) + TOGETHER_MS)),
        ),
      )
      .orderBy(desc(runs.createdAt))
      .limit(1);
    if (beside) cells.push(...(await cellsOf(tx, beside)));
  }
  return cells.some(({ condition }) => condition) ? cells : [];
}

async function cellsOf(tx: Transaction, plain: Plain): Promise<GridCell[]> {
  const made = await selectConditionRuns(tx, plain.id);
  const unmade = plain.conditions.filter((name) => !made.some(({ condition }) => condition === name));
  return [
    ...[{ ...plain, condition: null }, ...made].map(
      ({ device, condition, id, status, verdict, summary }) => ({
        device,
        condition,
        run: { id, status, verdict, summary },
      }),
    ),
    ...unmade.map(
      (condition): GridCell => ({
        device: deviceUnder(condition, plain.device),
        condition,
        run: isActive(plain.status)
          ? "waiting"
          : plays(plain.verdict) && isBrowser(condition)
            ? "behind"
            : "skipped",
      }),
    ),
  ];
}
