import { accessCases } from "./cases";

export default accessCases({
  async seed({ api, workspace }, { runId }) {
    await api.runs.replay({ workspace, runId });
    return {};
  },
  procedures: ({ gameId, runId }) => ({
    "runs.list": { role: "viewer", filters: { gameId } },
    "runs.csv": { role: "viewer", filters: { gameId } },
    "runs.get": { role: "viewer", ids: { runId } },
    "runs.start": { role: "member", ids: { gameId } },
    "runs.cancel": { role: "member", ids: { runId } },
    "runs.pin": { role: "member", ids: { runId }, input: { pinned: true } },
    "runs.replay": { role: "member", ids: { runId } },
  }),
});
