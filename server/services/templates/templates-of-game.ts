import { and, eq, inArray } from "drizzle-orm";
import type { Device, Verdict } from "@/core/evidence/report";
import { gameStates } from "@/db/schema/monitoring";
import { gameTemplates, templates } from "@/db/schema/templates";
import { findGame } from "../games/find-games";
import { originOf } from "../games/targets";
import { inScope, type Scope } from "../scope";
import { missingFor } from "./choose-template";

interface Readiness {
  /** Variables with no value. Until they have one, the template's runs are inconclusive. */
  missing: string[];
  /** The game has moved to another origin since the template was chosen. */
  secretsWithheld: boolean;
}

interface FurtherTemplate extends Readiness {
  templateId: string;
  name: string;
  /** For each device on which it has been checked. */
  latest: { device: Device; verdict: Verdict; runId: string }[];
}

export interface GameTemplate extends Readiness {
  templateId: string | null;
  further: FurtherTemplate[];
}

export function templateOfGame(scope: Scope, gameId: string): Promise<GameTemplate> {
  return inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    const choices = await tx
      .select({ choice: gameTemplates, name: templates.name })
      .from(gameTemplates)
      .innerJoin(templates, eq(templates.id, gameTemplates.templateId))
      .where(eq(gameTemplates.gameId, gameId))
      .orderBy(templates.name);
    const states = await tx
      .select()
      .from(gameStates)
      .where(
        and(
          eq(gameStates.gameId, gameId),
          eq(gameStates.target, game.target),
          inArray(gameStates.device, game.devices),
        ),
      )
      .orderBy(gameStates.device);
    const view: GameTemplate = { templateId: null, missing: [], secretsWithheld: false, further: [] };
    for (const { choice, name } of choices) {
      const { templateId } = choice;
      const secretsWithheld = choice.origin !== (originOf(game.target) ?? null);
      const [missing = []] = await missingFor(tx, templateId, [game], !secretsWithheld);
      const latest = states
        .filter(({ furtherTemplateId }) => furtherTemplateId === templateId)
        .map(({ device, verdict, runId }) => ({ device, verdict, runId }));
      if (choice.further) view.further.push({ templateId, name, missing, secretsWithheld, latest });
      else Object.assign(view, { templateId, missing, secretsWithheld });
    }
    return view;
  });
}
