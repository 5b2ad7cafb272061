import { eq } from "drizzle-orm";
import type { AuditVerb } from "@/core/workspace/audit-actions";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import type { Scope } from "../scope";

/** Notes what someone did to a run, under its game's name. */
export async function auditRun(
  scope: Scope,
  tx: Transaction,
  verb: AuditVerb<"run">,
  runId: string,
): Promise<void> {
  const rows = await tx
    .select({ id: games.id, name: games.name })
    .from(runs)
    .innerJoin(games, eq(games.id, runs.gameId))
    .where(eq(runs.id, runId));
  await recordAudit(scope, tx, `run.${verb}`, found(rows, "run"), { runId });
}
