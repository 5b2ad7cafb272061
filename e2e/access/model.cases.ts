import { recordCall } from "@/server/services/model/record-call";
import { inScope } from "@/server/services/scope";
import { accessCases } from "./cases";

// With the model off, testing it asks nobody.
const settings = { source: "off" } as const;

export default accessCases({
  async seed({ api, workspace, scope }, { gameId, runId }) {
    await api.model.save({ workspace, settings });
    const call = { inputTokens: 900, outputTokens: 40, durationMs: 700, model: "openai/seer" };
    await inScope(scope, (tx) => recordCall(tx, { ...call, gameId, runId, owner: "own", purpose: "review" }));
    return {};
  },
  procedures: ({ gameId }) => ({
    "model.settings": { role: "admin" },
    "model.save": { role: "admin", input: { settings } },
    "model.test": { role: "admin" },
    "model.usage": { role: "viewer", filters: { gameId } },
  }),
  endpoints: ({ gameId }) => ({ "GET /model/usage": { query: { gameId } } }),
});
