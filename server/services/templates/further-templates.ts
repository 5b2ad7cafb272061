import { and, eq } from "drizzle-orm";
import { gameTemplates } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { lockGame } from "../games/find-games";
import { originOf } from "../games/targets";
import { Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { findTemplate, lockTemplate } from "./find-template";

const MAX_FURTHER = 10;

/** Has a game checked with one more template. Adding one that it has allows the project's secrets at its present origin. */
export function addFurtherTemplate(scope: Scope, gameId: string, wantedId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, gameId);
    const { id: templateId, name } = await lockTemplate(tx, wantedId);
    const chosen = await tx.select().from(gameTemplates).where(eq(gameTemplates.gameId, gameId));
    const same = chosen.find((choice) => choice.templateId === templateId);
    if (same && !same.further) throw new Refusal("CONFLICT", "That is already this game's main template.");
    if (!same && chosen.filter(({ further }) => further).length >= MAX_FURTHER)
      throw new Refusal("CONFLICT", `A game can have at most ${MAX_FURTHER} further templates.`);
    const origin = originOf(game.target) ?? null;
    await tx
      .insert(gameTemplates)
      .values({ gameId, templateId, origin, further: true })
      .onConflictDoUpdate({
        target: [gameTemplates.workspaceId, gameTemplates.gameId, gameTemplates.templateId],
        set: { origin },
      });
    await recordAudit(scope, tx, "game.template-added", game, { template: name });
  });
}

/** Its runs stay. The scheduler takes the game out of that template's incidents. */
export function removeFurtherTemplate(scope: Scope, gameId: string, templateId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, gameId);
    const { name } = await findTemplate(tx, templateId);
    const removed = await tx
      .delete(gameTemplates)
      .where(
        and(
          eq(gameTemplates.gameId, gameId),
          eq(gameTemplates.templateId, templateId),
          eq(gameTemplates.further, true),
        ),
      )
      .returning();
    if (removed.length > 0) await recordAudit(scope, tx, "game.template-removed", game, { template: name });
  });
}
