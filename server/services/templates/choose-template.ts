import { and, eq, inArray, not, or } from "drizzle-orm";
import { parseStoredTemplate } from "@/core/template/parse";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { gameTemplates } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { inBatches } from "../batches";
import { lockGames } from "../games/find-games";
import { originOf } from "../games/targets";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { missingIn, variablesFor } from "../variables/resolve-variables";
import { lockTemplate, readSource } from "./find-template";
import { viewTemplate } from "./read-templates";

/** Gives games a main template, or none. The answer says how many lack a value for one of its variables, and for which. */
export function chooseTemplate(
  scope: Scope,
  gameIds: string[],
  templateId: string | null,
  seen?: Seen,
): Promise<{ missing: string[]; gamesLacking: number }> {
  return inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    if (seen) {
      const [before] = await tx
        .select()
        .from(gameTemplates)
        .where(and(inArray(gameTemplates.gameId, gameIds), not(gameTemplates.further)));
      refuseStale({ templateId: before?.templateId }, seen, { templateId });
    }
    await giveTemplate(scope, tx, chosen, templateId);
    if (!templateId) return { missing: [], gamesLacking: 0 };
    const gaps = (await missingFor(tx, templateId, chosen, true)).filter((names) => names.length > 0);
    return { missing: [...new Set(gaps.flat())], gamesLacking: gaps.length };
  });
}

/** The games must be locked. */
export async function giveTemplate(
  scope: Scope,
  tx: Transaction,
  chosen: Game[],
  templateId: string | null,
): Promise<void> {
  const name = templateId && (await lockTemplate(tx, templateId)).name;
  const ids = chosen.map(({ id }) => id);
  // A further template that becomes the main one is not checked twice.
  const isReplaced = or(
    not(gameTemplates.further),
    templateId ? eq(gameTemplates.templateId, templateId) : undefined,
  );
  await tx.delete(gameTemplates).where(and(inArray(gameTemplates.gameId, ids), isReplaced));
  await recordAudit(scope, tx, "game.template-chosen", chosen, { template: name });
  if (!templateId) return;
  const rows = chosen.map(({ id, target }) => ({ gameId: id, templateId, origin: originOf(target) }));
  for (const batch of inBatches(rows)) await tx.insert(gameTemplates).values(batch);
}

/** For each game, the template's variables that have no value. */
export async function missingFor(
  tx: Transaction,
  templateId: string,
  some: Game[],
  projectSecrets: boolean,
): Promise<string[][]> {
  const { projectId, source } = await viewTemplate(tx, templateId);
  const { template } = readSource(source, parseStoredTemplate);
  return (await variablesFor(tx, { projectId, projectSecrets }, some)).map(missingIn(template));
}
