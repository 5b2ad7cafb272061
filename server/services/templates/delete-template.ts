import { and, eq, inArray } from "drizzle-orm";
import { INBOX_STATUSES } from "@/core/patches/status";
import { patches } from "@/db/schema/healing";
import { templates } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { setStatus } from "../patches/set-status";
import { found, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Its patches stay, as what happened. */
export function deleteTemplate(scope: Scope, templateId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = found(
      await tx.delete(templates).where(eq(templates.id, templateId)).returning(),
      "template",
    );
    const waiting = and(eq(patches.templateId, templateId), inArray(patches.status, INBOX_STATUSES));
    for (const patch of await tx.select().from(patches).where(waiting))
      await setStatus(scope, tx, patch, { status: "stale", reason: "Its template was deleted." });
    await recordAudit(scope, tx, "template.deleted", { id: templateId, name });
  }).catch(
    refuseOn("game_templates_template", "Games still use this template. Give them another, or none, first."),
  );
}
