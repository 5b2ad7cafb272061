import { uploadBuild } from "@/server/services/builds/upload-build";
import { GAME_URL } from "../support/runs";
import { smallZip, withZipFile } from "../support/zips";
import { accessCases } from "./cases";

const zip = await smallZip();
const list = { text: "https://games.example/imported/" };

export default accessCases({
  async seed({ api, workspace, scope }, { gameId }) {
    const credentials = { headers: [{ name: "x-token", value: "secret" }] };
    await api.games.setCredentials({ workspace, gameId, credentials });
    const build = await withZipFile(zip, (file) => uploadBuild(scope, file, { name: "Upload", label: "v1" }));
    return { uploadedGameId: build.gameId, buildId: build.id };
  },
  procedures: ({ gameId, projectId }) => ({
    "projects.list": { role: "viewer" },
    "projects.create": { role: "member", input: { name: "Taken" } },
    "projects.rename": { role: "member", ids: { projectId }, input: { name: "Renamed" } },
    "projects.delete": { role: "member", ids: { projectId } },
    "games.list": { role: "viewer" },
    "games.get": { role: "viewer", ids: { gameId } },
    "games.checkUrl": { role: "member", ids: { settings: { projectId } }, input: { url: GAME_URL } },
    "games.checkSample": { role: "member", input: { sample: "working" } },
    "games.update": { role: "member", ids: { gameId }, input: { settings: { name: "Taken" } } },
    "games.delete": { role: "member", ids: { gameId } },
    "games.credentials": { role: "member", ids: { gameId } },
    "games.setCredentials": { role: "member", ids: { gameId }, input: { credentials: {} } },
    "catalogue.search": { role: "viewer", filters: { projectId } },
    "catalogue.matchingIds": { role: "viewer", filters: { projectId } },
    "catalogue.check": { role: "member", ids: { gameIds: [gameId] } },
    "catalogue.tag": { role: "member", ids: { gameIds: [gameId] }, input: { add: ["taken"] } },
    "catalogue.move": { role: "member", ids: { gameIds: [gameId], projectId } },
    "catalogue.delete": { role: "member", ids: { gameIds: [gameId] } },
    "catalogue.previewImport": { role: "member", ids: { projectId }, input: { list } },
    "catalogue.import": { role: "member", ids: { projectId }, input: { list } },
  }),
  routes: ({ runId, uploadedGameId }) => ({
    "/api/evidence/[...path]": {
      role: "viewer",
      namesRow: true,
      url: (_slug, id) => `/api/evidence/${id}/${runId}/attempt-1/frames/1.webp`,
    },
    "/api/uploads": {
      role: "member",
      namesRow: true,
      method: "POST",
      body: zip,
      url: (slug) => `/api/uploads?workspace=${slug}&gameId=${uploadedGameId}&label=v2`,
    },
  }),
});
