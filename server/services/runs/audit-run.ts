import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import type { Scope } from "../scope";

/** Notes what someone did to a run, under its game's name. */
export async function auditRun(scope: Scope, tx: Transaction, action: string, runId: string): Promise<void> {
  const rows = await tx
    .select({ name: games.name })
    .from(runs)
    .innerJoin(games, eq(games.id, runs.gameId))
    .where(eq(runs.id, runId));
  await recordAudit(scope, tx, `run.${action}`, found(rows, "run").name, { runId });
}
