import { eq } from "drizzle-orm";
import type { Report } from "@/core/evidence/report";
import type { Game } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { templates } from "@/db/schema/templates";
import type { LockedTransaction } from "../monitors/lock-monitor";
import type { Scope } from "../scope";
import { followControl, followPatches } from "./follow-patches";
import { recordPatches } from "./record-patches";

/** The end of a run that took a template. */
export interface Ending {
  run: Run;
  game: Game;
  report: Report;
  templateId: string;
  /** It was of a former address or build. */
  isOutdated: boolean;
  now: number;
}

/** All that a run means for its template's patches. */
export async function takePatches(
  { platform, workspaceId }: Scope,
  tx: LockedTransaction,
  ending: Omit<Ending, "report" | "templateId">,
): Promise<void> {
  const { report, templateId, trigger, withoutPatchId } = ending.run;
  if (!report || !templateId) return;
  const [template] = await tx.select().from(templates).where(eq(templates.id, templateId)).for("update");
  if (!template) return;
  // Whoever ended the run, what follows is Playproof's doing.
  const scope = { platform, workspaceId };
  const whole = { ...ending, report, templateId };
  if (withoutPatchId) await followControl(scope, tx, whole, withoutPatchId);
  if (trigger === "trial") return;
  if (!ending.isOutdated) await followPatches(scope, tx, whole);
  if (report.patches.length > 0) await recordPatches(scope, tx, whole);
}
