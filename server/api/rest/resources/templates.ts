import { z } from "zod";
import { DEVICES, VERDICTS } from "@/core/evidence/report";
import { chooseTemplate } from "@/server/services/templates/choose-template";
import { deleteTemplate } from "@/server/services/templates/delete-template";
import { addFurtherTemplate, removeFurtherTemplate } from "@/server/services/templates/further-templates";
import { listVersions } from "@/server/services/templates/list-versions";
import { getTemplate, listTemplates } from "@/server/services/templates/read-templates";
import { createTemplate, rollBackTemplate, saveTemplate } from "@/server/services/templates/save-template";
import { templateOfGame } from "@/server/services/templates/templates-of-game";
import { setVariable } from "@/server/services/variables/manage-variables";
import { id } from "../../inputs/common";
import { newTemplate, rollback, templateChange, variable, versionCursor } from "../../inputs/templates";
import { endpoint, listOf, paging, type Resource, time } from "../endpoint";

const summary = z.object({
  id,
  createdAt: time,
  projectId: id,
  name: z.string(),
  version: z.int().describe("The latest, which new runs use."),
  author: z.string(),
  savedAt: time,
  gameCount: z.int(),
});
const template = summary.extend({ source: z.string() });
const version = z.object({
  version: z.int(),
  createdAt: time,
  author: z.string(),
  note: z.string(),
  source: z.string(),
  diff: z.array(z.string()).describe("The lines of a unified diff from the version before."),
  patches: z.array(z.object({ id, action: z.enum(["applied", "reverted"]), summary: z.string() })),
});
const readiness = z.object({
  missing: z
    .array(z.string())
    .describe("Variables with no value. Until they have one, runs are inconclusive."),
  secretsWithheld: z.boolean().describe("The game has moved to another origin. Choose its template again."),
});
const choice = readiness.extend({
  templateId: id.nullable().describe("The main template."),
  further: z.array(
    readiness.extend({
      templateId: id,
      name: z.string(),
      latest: z.array(z.object({ device: z.enum(DEVICES), verdict: z.enum(VERDICTS), runId: id })),
    }),
  ),
});

export const templates: Resource = {
  name: "templates",
  description: "The steps that take a check into play, their variables, and the games that use them.",
  endpoints: [
    endpoint("GET /templates", {
      name: "listTemplates",
      summary: "List every template, on one page",
      answer: listOf(summary),
      handle: async ({ scope }) => ({ items: await listTemplates(scope), nextCursor: null }),
    }),
    endpoint("POST /templates", {
      name: "createTemplate",
      summary: "Add a template",
      body: newTemplate.strict(),
      status: 201,
      answer: template,
      handle: ({ scope, body }) => createTemplate(scope, body),
    }),
    endpoint("GET /templates/{templateId}", {
      name: "getTemplate",
      summary: "Read a template's latest version",
      answer: template,
      handle: ({ scope, params }) => getTemplate(scope, params.templateId),
    }),
    endpoint("GET /templates/{templateId}/versions", {
      name: "listTemplateVersions",
      summary: "List a template's versions, newest first",
      query: paging.extend({
        cursor: versionCursor.optional().describe("The nextCursor of the page before."),
      }),
      answer: listOf(version),
      handle: ({ scope, params, query }) => listVersions(scope, params.templateId, query),
    }),
    endpoint("POST /templates/{templateId}/versions", {
      name: "saveTemplate",
      summary: "Save a new version, unless the text is the same",
      body: templateChange.strict(),
      answer: template,
      handle: ({ scope, params, body }) => saveTemplate(scope, params.templateId, body),
    }),
    endpoint("POST /templates/{templateId}/rollback", {
      name: "rollBackTemplate",
      summary: "Save an earlier version's text as a new version",
      body: rollback.strict(),
      answer: template,
      handle: ({ scope, params, body }) => rollBackTemplate(scope, params.templateId, body),
    }),
    endpoint("DELETE /templates/{templateId}", {
      name: "deleteTemplate",
      summary: "Delete a template that no game uses, with its versions",
      handle: ({ scope, params }) => deleteTemplate(scope, params.templateId),
    }),
    endpoint("GET /games/{gameId}/template", {
      name: "getGameTemplate",
      summary: "Read which templates a game uses",
      answer: choice,
      handle: ({ scope, params }) => templateOfGame(scope, params.gameId),
    }),
    endpoint("PUT /games/{gameId}/template", {
      name: "setGameTemplate",
      summary: "Choose a game's main template, or none",
      body: z.strictObject({ templateId: id.nullable() }),
      answer: choice,
      async handle({ scope, params, body }) {
        await chooseTemplate(scope, [params.gameId], body.templateId);
        return templateOfGame(scope, params.gameId);
      },
    }),
    endpoint("PUT /games/{gameId}/templates/{templateId}", {
      name: "addFurtherTemplate",
      summary: "Check a game with a further template, in runs of its own",
      answer: choice,
      async handle({ scope, params }) {
        await addFurtherTemplate(scope, params.gameId, params.templateId);
        return templateOfGame(scope, params.gameId);
      },
    }),
    endpoint("DELETE /games/{gameId}/templates/{templateId}", {
      name: "removeFurtherTemplate",
      summary: "Stop checking a game with a further template",
      handle: ({ scope, params }) => removeFurtherTemplate(scope, params.gameId, params.templateId),
    }),
    endpoint("POST /projects/{projectId}/variables", {
      name: "setProjectVariable",
      summary: "Set a variable or a secret for a project's templates",
      body: variable.strict(),
      handle: ({ scope, params, body }) => setVariable(scope, { projectId: params.projectId }, body),
    }),
    endpoint("POST /games/{gameId}/variables", {
      name: "setGameVariable",
      summary: "Set a game's own variable or secret, which wins over the project's",
      body: variable.strict(),
      handle: ({ scope, params, body }) => setVariable(scope, { gameId: params.gameId }, body),
    }),
  ],
};
