import { SCOPES } from "@/server/api/rest/resources";
import { restClient } from "../support/rest";
import { smallZip } from "../support/zips";
import { accessCases } from "./cases";

const zip = await smallZip("Another build");

export default accessCases({
  async seed({ api, workspace, scope }, { runId, gameId }) {
    const { id: keyId, key } = await api.keys.create({ workspace, name: "CI", scopes: SCOPES });
    await restClient(scope.platform, key)("POST /projects", { name: "Once" }, { "idempotency-key": "seed" });
    await api.badges.create({ workspace, gameId });
    return { keyId, shareId: (await api.shares.create({ workspace, runId })).id };
  },
  procedures: ({ keyId, shareId, runId, gameId }) => ({
    "keys.list": { role: "admin" },
    "keys.create": { role: "admin", input: { name: "Taken", scopes: ["games:read"] } },
    "keys.revoke": { role: "admin", ids: { keyId } },
    "shares.list": { role: "member", filters: { runId } },
    "shares.create": { role: "member", ids: { runId } },
    "shares.revoke": { role: "member", ids: { shareId } },
    "badges.url": { role: "member", ids: { gameId } },
    "badges.create": { role: "member", ids: { gameId } },
    "badges.revoke": { role: "member", ids: { gameId } },
  }),
  endpoints: ({ gameId, projectId, uploadedGameId, buildId }: any) => ({
    "GET /projects": {},
    "POST /projects": { body: { name: "Through REST" } },
    "GET /games": { query: { projectId } },
    "POST /games": { body: { url: "https://games.example/rest/", projectId }, namesRow: true },
    "GET /games/{gameId}": {},
    "PATCH /games/{gameId}": { body: { name: "Taken" } },
    "PUT /games/{gameId}/credentials": { body: {} },
    "DELETE /games/{gameId}/state": {},
    "DELETE /games/{gameId}": {},
    "GET /builds": { query: { gameId: uploadedGameId }, namesRow: true },
    "POST /builds": { query: { gameId: uploadedGameId }, body: zip, namesRow: true },
    "GET /runs": { query: { gameId } },
    "POST /runs": { body: { buildId }, namesRow: true },
    "GET /runs/{runId}": {},
    "GET /runs/{runId}/events": {},
    "GET /runs/{runId}/evidence": { query: { path: "frames/1.webp" } },
    "POST /runs/{runId}/cancel": {},
    "GET /schedules": {},
    "POST /schedules": {
      body: { name: "Through REST", cadence: { everyMinutes: 60 }, covers: { by: "project", projectId } },
      namesRow: true,
    },
    "GET /schedules/{scheduleId}": {},
    "PATCH /schedules/{scheduleId}": { body: { name: "Taken" } },
    "POST /schedules/{scheduleId}/run": {},
    "DELETE /schedules/{scheduleId}": {},
    "GET /incidents": { query: { gameId } },
    "GET /incidents/{incidentId}": {},
    "POST /incidents/{incidentId}/acknowledge": {},
    "POST /incidents/{incidentId}/snooze": { body: { minutes: 60 } },
    "POST /incidents/{incidentId}/false-alarm": {},
    "DELETE /incidents/{incidentId}/false-alarm": {},
  }),
  outsideWorkspaces: {
    "shares.read": "A share link's token",
    "/share/[token]": "A share link's token",
    "/api/shared/[...path]": "A share link's token",
    "/api/badges/[file]": "A badge's token",
    "/api/v1/[[...path]]": "Each endpoint has a case",
  },
});
