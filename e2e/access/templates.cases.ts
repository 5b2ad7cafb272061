import { uploadWithKey } from "../support/uploads";
import { accessCases } from "./cases";

const source = "steps:\n  - press: Space\n";
const variable = { name: "WORD", value: "open sesame", secret: true };
const change = { source: "steps:\n  - press: Enter\n", baseVersion: 1 };

export default accessCases({
  async seed(owner, { gameId }) {
    const { api, workspace } = owner;
    const { id: templateId } = await api.templates.create({ workspace, name: "Way in", source });
    await api.catalogue.setTemplate({ workspace, gameIds: [gameId], templateId });
    await api.variables.set({ workspace, owner: { gameId }, ...variable });
    const { id: uploaderId, key } = await api.keys.create({
      workspace,
      name: "Uploader",
      scopes: ["builds:write"],
    });
    const { id: keysBuildId, gameId: uploadId } = await uploadWithKey(owner, key, "Uploaded by a key");
    await api.variables.trustBuild({ workspace, buildId: keysBuildId });
    return { templateId, uploaderId, keysBuildId, uploadId };
  },
  procedures: ({ templateId, gameId, projectId, runId, uploaderId, keysBuildId, uploadId }) => ({
    "templates.list": { role: "viewer" },
    "templates.get": { role: "viewer", ids: { templateId } },
    "templates.versions": { role: "viewer", ids: { templateId } },
    "templates.ofGame": { role: "viewer", ids: { gameId } },
    "templates.addFurther": { role: "member", ids: { gameId: uploadId, templateId } },
    "templates.removeFurther": { role: "member", ids: { gameId: uploadId, templateId } },
    "templates.draftFromRun": { role: "member", ids: { runId } },
    "templates.create": { role: "member", ids: { projectId }, input: { name: "Taken", source } },
    "templates.save": { role: "member", ids: { templateId }, input: change },
    "templates.rollBack": { role: "member", ids: { templateId }, input: { version: 1, baseVersion: 2 } },
    "templates.delete": { role: "member", ids: { templateId } },
    "templates.try": { role: "member", ids: { gameId, templateId }, input: { source } },
    "catalogue.setTemplate": { role: "member", ids: { gameIds: [gameId], templateId } },
    "variables.list": { role: "member", ids: { owner: { gameId } } },
    "variables.set": { role: "member", ids: { owner: { projectId } }, input: variable },
    "variables.buildTrust": { role: "member", ids: { gameId: uploadId } },
    "variables.trustBuild": { role: "member", ids: { buildId: keysBuildId } },
    "variables.distrustKey": { role: "member", ids: { gameId: uploadId, keyId: uploaderId } },
    "variables.remove": { role: "member", ids: { owner: { gameId } }, input: { name: "WORD" } },
  }),
  endpoints: ({ templateId, projectId }) => ({
    "GET /templates": {},
    "POST /templates": { body: { name: "Through REST", source, projectId }, namesRow: true },
    "GET /templates/{templateId}": {},
    "GET /templates/{templateId}/versions": {},
    "POST /templates/{templateId}/versions": { body: change },
    "POST /templates/{templateId}/rollback": { body: { version: 1, baseVersion: 2 } },
    "DELETE /templates/{templateId}": {},
    "GET /games/{gameId}/template": {},
    "PUT /games/{gameId}/template": { body: { templateId } },
    "PUT /games/{gameId}/templates/{templateId}": {},
    "DELETE /games/{gameId}/templates/{templateId}": {},
    "POST /projects/{projectId}/variables": { body: variable },
    "POST /games/{gameId}/variables": { body: variable },
  }),
  outsideWorkspaces: { "/api/template.schema.json": "Public: it is the same for everyone" },
});
