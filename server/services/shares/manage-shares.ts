import { desc, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { shares } from "@/db/schema/grants";
import { runs } from "@/db/schema/runs";
import { newToken } from "@/server/platform/tokens";
import { type AuditSubject, recordAudit } from "../audit/record-audit";
import { found, Refusal } from "../refusal";
import { holdEvidence } from "../retention/hold-evidence";
import { inScope, type Scope } from "../scope";

export interface ShareView {
  id: string;
  createdAt: string;
  runId: string;
  gameName: string;
}

/** The link is returned this once. */
export function createShare(scope: Scope, runId: string): Promise<{ id: string; link: string }> {
  const { token, tokenHash } = newToken();
  return inScope(scope, async (tx) => {
    const { game, status } = await describeRun(tx, runId);
    if (status !== "completed") throw new Refusal("CONFLICT", "Only a run with a report can be shared.");
    await holdEvidence(tx, runId, "shared");
    const { id } = found(await tx.insert(shares).values({ runId, tokenHash }).returning(), "link");
    await recordAudit(scope, tx, "share.created", game, { runId });
    return { id, link: `${scope.platform.config.publicUrl}/share/${token}` };
  });
}

/** One run's links, or the whole workspace's. Newest first. */
export function listShares(scope: Scope, runId?: string): Promise<ShareView[]> {
  return inScope(scope, (tx) =>
    tx
      .select({ id: shares.id, createdAt: shares.createdAt, runId: shares.runId, gameName: games.name })
      .from(shares)
      .innerJoin(runs, eq(runs.id, shares.runId))
      .innerJoin(games, eq(games.id, runs.gameId))
      .where(runId ? eq(shares.runId, runId) : undefined)
      .orderBy(desc(shares.createdAt)),
  );
}

export function revokeShare(scope: Scope, shareId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { runId } = found(await tx.delete(shares).where(eq(shares.id, shareId)).returning(), "link");
    await recordAudit(scope, tx, "share.revoked", (await describeRun(tx, runId)).game, { runId });
  });
}

async function describeRun(tx: Transaction, runId: string): Promise<{ game: AuditSubject; status: string }> {
  const rows = await tx
    .select({ game: { id: games.id, name: games.name }, status: runs.status })
    .from(runs)
    .innerJoin(games, eq(games.id, runs.gameId))
    .where(eq(runs.id, runId));
  return found(rows, "run");
}
