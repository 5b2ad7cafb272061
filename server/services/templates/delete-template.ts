import { eq } from "drizzle-orm";
import { templates } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { found, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";

export function deleteTemplate(scope: Scope, templateId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = found(
      await tx.delete(templates).where(eq(templates.id, templateId)).returning(),
      "template",
    );
    await recordAudit(scope, tx, "template.deleted", name);
  }).catch(
    refuseOn("game_templates_template", "Games still use this template. Give them another, or none, first."),
  );
}
