import { and, eq, gt, inArray, ne, or } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { patches, patchGames, type StoredPatch } from "@/db/schema/healing";
import { runs, speaksForGame } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import type { Ending } from "./take-patches";

/**
 * Whether the run lacked another patch that its game needs, such as one that awaits review or was reverted.
 * That explains a failure, until the game has been seen to pass without it.
 */
export async function lacksAnotherPatch(
  tx: Transaction,
  { run, templateId }: Ending,
  { id }: StoredPatch,
): Promise<boolean> {
  const isAbsent = or(
    inArray(patches.status, ["pending", "rejected", "reverted"]),
    and(eq(patches.status, "applied"), gt(patches.appliedVersion, run.templateVersion ?? 1)),
  );
  const absent = await tx
    .select({ since: patches.decidedAt })
    .from(patches)
    .innerJoin(patchGames, eq(patchGames.patchId, patches.id))
    .where(
      and(
        eq(patches.templateId, templateId),
        ne(patches.id, id),
        isAbsent,
        sameCheck(patchGames, run),
        eq(patchGames.needed, true),
      ),
    );
  const since = absent
    .map((patch) => patch.since)
    .sort()
    .at(-1);
  if (!since) return false;
  const passed = and(
    sameCheck(runs, run),
    speaksForGame,
    gt(runs.createdAt, since),
    inArray(runs.verdict, ["playable", "degraded"]),
    eq(runs.healed, false),
  );
  return (await tx.$count(runs, passed)) === 0;
}
