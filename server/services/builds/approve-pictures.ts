import { and, eq, or, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Build, builds } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { lockGame } from "../games/find-games";
import { inScope, personOf, type Scope } from "../scope";
import { findBuild } from "./find-builds";

type Upload = Pick<Build, "gameId" | "commit" | "sha256">;

/** A job that is run again uploads the same commit anew, and must find it approved. */
function isSameBuild({ gameId, commit, sha256 }: Upload): SQL | undefined {
  return and(
    eq(builds.gameId, gameId),
    or(eq(builds.sha256, sha256), commit ? eq(builds.commit, commit) : undefined),
  );
}

export function approvePictures(scope: Scope, buildId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const build = await findBuild(tx, buildId);
    const game = await lockGame(tx, build.gameId);
    await tx
      .update(builds)
      .set({ approvedBy: personOf(scope).name })
      .where(isSameBuild(build));
    await recordAudit(scope, tx, "build.pictures-approved", game, {
      label: build.label,
      commit: build.commit,
    });
  });
}

export async function earlierApproval(tx: Transaction, upload: Upload): Promise<string | null> {
  const alike = await tx.select({ approvedBy: builds.approvedBy }).from(builds).where(isSameBuild(upload));
  return alike.find(({ approvedBy }) => approvedBy)?.approvedBy ?? null;
}
