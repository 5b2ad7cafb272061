import { and, desc, eq, inArray, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import type { Review } from "@/core/builds/review";
import type { Transaction } from "@/db/client";
import { type Build, builds, games } from "@/db/schema/catalogue";
import { type Run, runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { findBuild } from "../builds/find-builds";
import { promote } from "../builds/make-current";
import { lockGame } from "../games/find-games";
import { isUpload } from "../games/targets";
import { Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

const SHOWN = 100;

export interface Submission
  extends Pick<Build, "id" | "createdAt" | "gameId" | "label" | "submittedBy" | "review" | "reviewNote"> {
  gameName: string;
  /** The latest of each check. */
  runs: Pick<Run, "id" | "device" | "condition" | "status" | "verdict" | "summary">[];
}

/** Those that wait come first, and then the newest. */
export async function selectSubmissions(tx: Transaction, which?: SQL): Promise<Submission[]> {
  const { id, createdAt, gameId, label, submittedBy, review, reviewNote } = builds;
  const rows = await tx
    .select({ id, createdAt, gameId, label, submittedBy, review, reviewNote, gameName: games.name })
    .from(builds)
    .innerJoin(games, eq(games.id, gameId))
    .where(and(isNotNull(review), which))
    .orderBy(sql`${review} <> 'pending'`, desc(createdAt))
    .limit(SHOWN);
  const { buildId, device, condition, furtherTemplateId, status, verdict, summary } = runs;
  const ofCheck = [buildId, device, condition, furtherTemplateId];
  const latest = await tx
    .selectDistinctOn(ofCheck, { buildId, run: { id: runs.id, device, condition, status, verdict, summary } })
    .from(runs)
    .where(
      and(
        inArray(
          buildId,
          rows.map((row) => row.id),
        ),
        eq(runs.candidate, true),
        ne(status, "cancelled"),
      ),
    )
    .orderBy(...ofCheck, desc(runs.createdAt));
  return rows.map((row) => ({
    ...row,
    runs: latest.filter((one) => one.buildId === row.id).map(({ run }) => run),
  }));
}

export function listSubmissions(scope: Scope): Promise<Submission[]> {
  return inScope(scope, selectSubmissions);
}

/** An approved build becomes its game's current one, unless the game is checked at an address. The partner reads the note. */
export function reviewBuild(
  scope: Scope,
  buildId: string,
  review: Exclude<Review, "pending">,
  note: string,
): Promise<void> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, (await findBuild(tx, buildId)).gameId);
    const [build] = await tx
      .update(builds)
      .set({ review, reviewNote: note || null })
      .where(and(eq(builds.id, buildId), eq(builds.review, "pending")))
      .returning();
    if (!build) throw new Refusal("CONFLICT", "This build does not wait for review.");
    await recordAudit(scope, tx, `build.${review}`, game, { label: build.label });
    if (review === "approved" && isUpload(game.target)) await promote(scope, tx, buildId);
  });
}
