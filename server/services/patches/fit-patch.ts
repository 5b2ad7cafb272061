import { eq, sql } from "drizzle-orm";
import { applyPatch, forSharing } from "@/core/healing/apply";
import type { Patch } from "@/core/healing/patch";
import type { HealingContext } from "@/core/healing/settings";
import { diffLines } from "@/core/text/text-diff";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import type { StoredPatch } from "@/db/schema/healing";
import { gameTemplates } from "@/db/schema/templates";
import { latestVersion } from "../templates/find-template";

type Check = Pick<StoredPatch, "gameId" | "device">;

export type Fit =
  | { patch: Patch; source: string; diff: string[]; stale?: undefined }
  | { patch?: undefined; source?: undefined; diff?: undefined; stale: string };

/** Who takes a template besides one game on one device. */
export async function sharingOf(
  tx: Transaction,
  templateId: string,
  { gameId, device }: Check,
): Promise<HealingContext["sharedWith"]> {
  const [others] = await tx
    .select({
      games: sql<boolean | null>`bool_or(${games.id} <> ${gameId})`,
      devices: sql<boolean | null>`bool_or(${device} <> any(${games.devices}))`,
    })
    .from(gameTemplates)
    .innerJoin(games, eq(games.id, gameTemplates.gameId))
    .where(eq(gameTemplates.templateId, templateId));
  return { games: others?.games ?? false, devices: others?.devices ?? false };
}

/** What a patch would make of the latest version, in the form that is safe for all who take the template now. */
export async function fitPatch(
  tx: Transaction,
  proposal: Check & Pick<StoredPatch, "templateId" | "patch">,
): Promise<Fit> {
  const shared = await sharingOf(tx, proposal.templateId, proposal);
  const isShared = shared.games || (shared.devices && !proposal.patch.change.selector_on);
  const patch = isShared ? forSharing(proposal.patch) : proposal.patch;
  // Without its dialog's words, it could press that button in a game that has no such dialog.
  const isLoose = shared.games && patch?.insert?.op === "dismiss" && !patch.insert.dialog;
  if (!patch || isLoose)
    return { stale: "Other games or devices take this template, and it cannot be made safe for them." };
  const latest = await latestVersion(tx, proposal.templateId);
  const { source, stale } = applyPatch(latest.source, patch);
  if (source === undefined) return { stale };
  return source === latest.source
    ? { stale: "The template already has this change." }
    : { patch, source, diff: diffLines(latest.source, source) };
}
