import { attemptKey } from "@/server/services/evidence/locations";
import { accessCases } from "./cases";

export default accessCases({
  async seed({ api, workspace, scope }, { runId }) {
    const folder = attemptKey({ workspaceId: scope.workspaceId, id: runId, attempt: 1 });
    await scope.platform.store.write(`${folder}/report.json`, Buffer.from("{}"));
    return { portalId: (await api.portals.save({ workspace, source: "name: Our arcade" })).id };
  },
  procedures: ({ uploadedGameId, buildId, portalId }: any) => ({
    "builds.list": { role: "viewer", ids: { gameId: uploadedGameId } },
    "builds.figures": { role: "viewer", ids: { gameId: uploadedGameId } },
    "builds.check": { role: "member", ids: { buildId } },
    "builds.makeCurrent": { role: "member", ids: { buildId } },
    "builds.approve": { role: "member", ids: { buildId } },
    "portals.list": { role: "viewer" },
    "portals.save": { role: "member", ids: { portalId }, input: { source: "name: Taken" } },
    "portals.delete": { role: "member", ids: { portalId } },
  }),
  endpoints: () => ({ "POST /builds/{buildId}/current": {}, "GET /runs/{runId}/download": {} }),
  outsideWorkspaces: { "/api/cli.tgz": "Public: it is Playproof's own code, and the same for everyone" },
});
