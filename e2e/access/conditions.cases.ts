import { carriedStates } from "@/db/schema/catalogue";
import { inScope } from "@/server/services/scope";
import { accessCases } from "./cases";

export default accessCases({
  async seed({ scope }, { gameId }) {
    const state = { sealed: scope.platform.vault.seal("{}"), savedAt: new Date().toISOString() };
    await inScope(scope, (tx) => tx.insert(carriedStates).values({ gameId, device: "desktop", ...state }));
    return {};
  },
  procedures: ({ gameId }) => ({
    "games.carriedState": { role: "member", ids: { gameId } },
    "games.clearCarriedState": { role: "member", ids: { gameId } },
    "catalogue.setConditions": {
      role: "member",
      ids: { gameIds: [gameId] },
      input: { portal: "poki", conditions: ["adblock"] },
    },
  }),
});
