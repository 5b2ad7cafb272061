import { and, eq, inArray, or, sql } from "drizzle-orm";
import type { IncidentKind } from "@/core/alerts/incident";
import type { PatchNews } from "@/core/alerts/notice";
import { patchNotice } from "@/core/alerts/patch-notice";
import type { PatchStatus } from "@/core/patches/status";
import { oneLine } from "@/core/text/text";
import { DAY, iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { channels, deliveries } from "@/db/schema/alerts";
import { patches, type StoredPatch } from "@/db/schema/healing";
import { attemptKey } from "../evidence/locations";
import { listensFor } from "../incidents/announce";
import { viewTemplate } from "../templates/read-templates";
import { summaryOf } from "./set-status";
import type { Ending } from "./take-patches";

/** Each goes to the channels that hear of games in the state that it leaves them in. */
export const NEWS: Record<PatchNews, { status: PatchStatus; heardAs: IncidentKind[] }> = {
  "patch.proposed": { status: "pending", heardAs: ["stale", "inconclusive"] },
  "patch.blocked": { status: "blocked", heardAs: ["broken"] },
  "patch.reverted": { status: "reverted", heardAs: ["broken"] },
};

/** A patch that nobody has answered for this long no longer speaks for its template's newer ones. */
const SPEAKS_FOR_MS = DAY;

/** Tells each channel once for a template, however many games and patches come to wait with it. */
export async function announcePatches(
  tx: Transaction,
  { run, game, templateId, now }: Ending,
  event: PatchNews,
  some: StoredPatch[],
): Promise<void> {
  const { status, heardAs } = NEWS[event];
  const subjects = some.filter((patch) => patch.status === status);
  const [first] = subjects;
  if (!first) return;
  const listeners = await tx
    .select({ id: channels.id })
    .from(channels)
    .where(or(...heardAs.map((kind) => listensFor(kind, game.tags))));
  const alike = and(eq(patches.templateId, templateId), eq(patches.status, status));
  const { id, told, decidedAt } = patches;
  const waiting =
    status === "reverted" ? subjects : await tx.select({ id, told, decidedAt }).from(patches).where(alike);
  const recent = waiting.filter((patch) => patch.decidedAt > iso(now - SPEAKS_FOR_MS));
  const untold = listeners
    .map((channel) => channel.id)
    .filter((channelId) => subjects.some((patch) => !patch.told.includes(channelId)))
    .filter((channelId) => !recent.some((patch) => patch.told.includes(channelId)));
  if (untold.length === 0) return;

  const picture = first.patch.evidence.before;
  const reason = oneLine(run.summary ?? "", 400);
  const notice = patchNotice(event, {
    template: await viewTemplate(tx, templateId),
    patches: subjects.map((one) => ({
      id: one.id,
      templateId,
      type: one.patch.type,
      summary: summaryOf(one),
      confidence: one.patch.confidence,
      risk: one.risk,
      reason: one.history.at(-1)?.reason ?? "",
    })),
    game: { id: game.id, name: game.name, device: run.device, runId: run.id, reason, outcome: null },
    pictureKey: picture && `${attemptKey({ ...first, id: first.runId })}/${picture}`,
  });
  await tx.insert(deliveries).values(untold.map((channelId) => ({ channelId, event, notice })));
  await tx
    .update(patches)
    .set({ told: sql`${told} || ${sql.param(untold, told)}::uuid[]` })
    .where(
      inArray(
        id,
        waiting.map((patch) => patch.id),
      ),
    );
}
