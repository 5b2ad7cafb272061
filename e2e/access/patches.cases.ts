import { repositoryLinks } from "@/db/schema/healing";
import { inScope } from "@/server/services/scope";
import { dismissal, LOBBY, patchOf, proposing } from "../support/patches";
import { portalOf } from "../support/portal";
import { accessCases } from "./cases";

// The egress guard refuses this address without dialling it, and saving it as it stands asks GitHub nothing.
const link = {
  apiUrl: "http://127.0.0.1:1",
  repository: "night/games",
  branch: "main",
  path: "lobby.yaml",
  body: "{{diff}}",
  autoMerge: false,
};

export default accessCases({
  async seed(owner) {
    const { api, workspace, scope } = owner;
    const portal = portalOf(owner);
    const [game] = await portal.addGames(1, { target: "https://games.example/patched/" });
    const { id: patchedId } = await api.templates.create({ workspace, name: "Patched", source: LOBBY });
    await api.catalogue.setTemplate({ workspace, gameIds: [game!.id], templateId: patchedId });
    await api.healing.savePolicy({ workspace, overrides: { autopilot: true } });
    await portal.check(game!, proposing(dismissal("adopt")));
    await portal.check(game!, "playable");
    await portal.check(game!, proposing(patchOf("review")));
    const sealedToken = scope.platform.vault.seal("token");
    await inScope(scope, (tx) =>
      tx.insert(repositoryLinks).values({ ...link, sealedToken, templateId: patchedId }),
    );
    return { patchedId, patchId: (await api.patches.list({ workspace })).items[0]!.id };
  },
  procedures: ({ patchId, patchedId: templateId, projectId }) => ({
    "patches.list": { role: "viewer", filters: { templateId } },
    "patches.get": { role: "viewer", ids: { patchId } },
    "patches.reject": { role: "member", ids: { patchId } },
    "patches.approve": { role: "member", ids: { patchId } },
    "patches.revert": { role: "member", ids: { patchId } },
    "healing.figures": { role: "viewer" },
    "healing.policy": { role: "viewer", ids: { projectId } },
    "healing.savePolicy": { role: "admin", ids: { projectId }, input: { overrides: { enabled: false } } },
    "repositories.get": { role: "admin", ids: { templateId } },
    "repositories.save": { role: "admin", ids: { templateId }, input: { settings: link } },
    "repositories.remove": { role: "admin", ids: { templateId } },
  }),
  endpoints: ({ patchedId: templateId }) => ({
    "GET /patches": { query: { templateId } },
    "GET /patches/{patchId}": {},
    "POST /patches/{patchId}/approve": {},
    "POST /patches/{patchId}/reject": {},
    "POST /patches/{patchId}/revert": { query: { reason: "It was wrong." } },
    "GET /healing/figures": {},
    "GET /healing/policy": {},
    "PUT /healing/policy": { body: { autopilot: false } },
    "GET /projects/{projectId}/healing-policy": {},
    "PUT /projects/{projectId}/healing-policy": { body: { min_confidence: 0.9 } },
  }),
});
