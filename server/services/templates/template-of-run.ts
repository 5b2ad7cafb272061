import { eq, inArray } from "drizzle-orm";
import { parseStoredTemplate } from "@/core/template/parse";
import type { Template } from "@/core/template/template";
import { planOf, type Variables } from "@/core/template/variables";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { gameTemplates, templates, type Variable } from "@/db/schema/templates";
import { findGame } from "../games/find-games";
import { originOf } from "../games/targets";
import { inScope, type Scope } from "../scope";
import { getSecrets } from "../variables/build-secrets";
import { missingIn, openVariables, variablesFor } from "../variables/resolve-variables";
import { findVersion, readSource } from "./find-template";
import { openTemplate } from "./given-template";

export type RunTemplate = Partial<
  Pick<
    Run,
    | "templateId"
    | "templateVersion"
    | "templateDraft"
    | "sealedTemplate"
    | "projectSecrets"
    | "withoutPatchId"
    | "furtherTemplateId"
    | "furtherTemplateName"
  >
>;

/** What a run that is queued now notes of each of its game's templates, by the game's id. */
export async function currentTemplates(tx: Transaction, some: Game[]): Promise<Map<string, RunTemplate[]>> {
  const origins = new Map(some.map(({ id, target }) => [id, originOf(target) ?? null]));
  const rows = await tx
    .select({ choice: gameTemplates, templateVersion: templates.version, name: templates.name })
    .from(gameTemplates)
    .innerJoin(templates, eq(templates.id, gameTemplates.templateId))
    .where(inArray(gameTemplates.gameId, [...origins.keys()]))
    .orderBy(templates.name);
  const byGame = new Map<string, RunTemplate[]>(some.map(({ id }) => [id, []]));
  for (const { choice, templateVersion, name } of rows) {
    const { gameId, templateId, origin, further } = choice;
    byGame.get(gameId)?.push({
      templateId,
      templateVersion,
      projectSecrets: origin === origins.get(gameId),
      ...(further && { furtherTemplateId: templateId, furtherTemplateName: name }),
    });
  }
  return byGame;
}

/** The run's own version, with the variables as they are now. Throws, in plain words, if a value is lacking. */
export async function stepsOfRun(
  scope: Scope,
  run: Run,
  previousBuildId?: string,
): Promise<{ template?: Template; variables?: Variables }> {
  if (run.sealedTemplate) return openTemplate(scope, run.sealedTemplate);
  if (!run.templateId && !run.templateDraft) return {};
  return inScope(scope, async (tx) => {
    const source = run.templateDraft ?? (await savedSource(tx, run));
    const { template } = readSource(source, parseStoredTemplate);
    const rows = await rowsFor(tx, run);
    const missing = missingIn(template)(rows);
    if (missing.length === 0) {
      const variables = openVariables(scope, rows);
      const hasSecrets = planOf(template, variables).secrets.length > 0;
      if (!hasSecrets || (await getSecrets(tx, [run.buildId, previousBuildId])))
        return { template, variables };
      throw new Error(
        "its template types a secret, and nobody has allowed secrets for the source of this build or of the one before it. A member can, under Secrets for builds on the game's page.",
      );
    }
    const moved = run.projectSecrets
      ? ""
      : " The game has moved to another origin, so the project's secrets are withheld until its template is chosen again.";
    throw new Error(
      `its template needs a value for ${missing.join(", ")}. Set it under Variables on the game's page, or for the project on the Templates page.${moved}`,
    );
  });
}

/** For a replay, whose steps are in the run's evidence. A build that gets no secrets gets none of them. */
export async function variablesOfRun(
  scope: Scope,
  run: Run,
  buildId: string | null = run.buildId,
): Promise<Variables | undefined> {
  if (run.sealedTemplate) {
    const { template, variables } = openTemplate(scope, run.sealedTemplate);
    const isTrusted = run.buildId === buildId || (await inScope(scope, (tx) => getSecrets(tx, [buildId])));
    return isTrusted || planOf(template, variables).secrets.length === 0 ? variables : undefined;
  }
  if (!run.templateId && !run.templateDraft) return undefined;
  return inScope(scope, async (tx) => {
    const rows = await rowsFor(tx, run);
    const isTrusted = await getSecrets(tx, [buildId]);
    return openVariables(
      scope,
      rows.filter(({ secret }) => isTrusted || !secret),
    );
  });
}

async function savedSource(tx: Transaction, { templateId, templateVersion }: Run): Promise<string> {
  if (!templateId || !templateVersion || (await tx.$count(templates, eq(templates.id, templateId))) === 0)
    throw new Error("its template was deleted while it waited. Check again.");
  return (await findVersion(tx, templateId, templateVersion)).source;
}

async function rowsFor(tx: Transaction, run: Run): Promise<Variable[]> {
  const [template] = run.templateId
    ? await tx.select().from(templates).where(eq(templates.id, run.templateId))
    : [];
  const { projectId } = template ?? (await findGame(tx, run.gameId));
  const from = { projectId, projectSecrets: run.projectSecrets };
  return (await variablesFor(tx, from, [{ id: run.gameId, target: run.target }])).flat();
}
