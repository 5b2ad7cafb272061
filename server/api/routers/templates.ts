import { z } from "zod";
import { deleteTemplate } from "@/server/services/templates/delete-template";
import { draftFromRun } from "@/server/services/templates/draft-from-run";
import { addFurtherTemplate, removeFurtherTemplate } from "@/server/services/templates/further-templates";
import { listVersions } from "@/server/services/templates/list-versions";
import { getTemplate, listTemplates } from "@/server/services/templates/read-templates";
import { createTemplate, rollBackTemplate, saveTemplate } from "@/server/services/templates/save-template";
import { templateOfGame } from "@/server/services/templates/templates-of-game";
import { tryTemplate } from "@/server/services/templates/try-template";
import { distrustKey, trustBuild, trustOfGame } from "@/server/services/variables/build-secrets";
import { listVariables, removeVariable, setVariable } from "@/server/services/variables/manage-variables";
import { id, seen } from "../inputs/common";
import {
  newTemplate,
  rollback,
  source,
  templateChange,
  variable,
  variableName,
  versionCursor,
} from "../inputs/templates";
import { needing, router } from "../trpc";

const ofTemplate = z.object({ templateId: id });
const readTemplate = needing("templates:read").input(ofTemplate);
const editTemplate = needing("templates:write").input(ofTemplate);

export const templatesRouter = router({
  list: needing("templates:read").query(({ ctx }) => listTemplates(ctx.scope)),
  get: readTemplate.query(({ ctx, input }) => getTemplate(ctx.scope, input.templateId)),
  versions: readTemplate
    .input(z.object({ cursor: versionCursor.nullish() }))
    .query(({ ctx, input }) => listVersions(ctx.scope, input.templateId, { ...input, limit: 10 })),
  ofGame: needing("templates:read")
    .input(z.object({ gameId: id }))
    .query(({ ctx, input }) => templateOfGame(ctx.scope, input.gameId)),
  addFurther: editTemplate
    .input(z.object({ gameId: id }))
    .mutation(({ ctx, input }) => addFurtherTemplate(ctx.scope, input.gameId, input.templateId)),
  removeFurther: editTemplate
    .input(z.object({ gameId: id }))
    .mutation(({ ctx, input }) => removeFurtherTemplate(ctx.scope, input.gameId, input.templateId)),
  draftFromRun: needing("templates:write")
    .input(z.object({ runId: id }))
    .query(({ ctx, input }) => draftFromRun(ctx.scope, input.runId)),
  create: needing("templates:write")
    .input(newTemplate.extend({ gameId: id.optional() }))
    .mutation(({ ctx, input }) => createTemplate(ctx.scope, input)),
  save: editTemplate
    .input(templateChange.extend({ seen }))
    .mutation(({ ctx, input }) => saveTemplate(ctx.scope, input.templateId, input)),
  rollBack: editTemplate
    .input(rollback)
    .mutation(({ ctx, input }) => rollBackTemplate(ctx.scope, input.templateId, input)),
  delete: editTemplate.mutation(({ ctx, input }) => deleteTemplate(ctx.scope, input.templateId)),
  try: needing("templates:write")
    .input(z.object({ gameId: id, templateId: id.optional(), source }))
    .mutation(({ ctx, input }) => tryTemplate(ctx.scope, input)),
});

const ownerProcedure = needing("templates:write").input(
  z.object({ owner: z.union([z.strictObject({ projectId: id }), z.strictObject({ gameId: id })]) }),
);

export const variablesRouter = router({
  list: ownerProcedure.query(({ ctx, input }) => listVariables(ctx.scope, input.owner)),
  set: ownerProcedure
    .input(variable)
    .mutation(({ ctx, input }) => setVariable(ctx.scope, input.owner, input)),
  remove: ownerProcedure
    .input(z.object({ name: variableName }))
    .mutation(({ ctx, input }) => removeVariable(ctx.scope, input.owner, input.name)),
  buildTrust: needing("templates:write")
    .input(z.object({ gameId: id }))
    .query(({ ctx, input }) => trustOfGame(ctx.scope, input.gameId)),
  trustBuild: needing("templates:write")
    .input(z.object({ buildId: id }))
    .mutation(({ ctx, input }) => trustBuild(ctx.scope, input.buildId)),
  distrustKey: needing("templates:write")
    .input(z.object({ gameId: id, keyId: id }))
    .mutation(({ ctx, input }) => distrustKey(ctx.scope, input.gameId, input.keyId)),
});
