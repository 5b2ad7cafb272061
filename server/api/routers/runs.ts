import { z } from "zod";
import { VERDICTS } from "@/core/report";
import { startReplay } from "@/server/services/replays/start-replay";
import { cancelRun } from "@/server/services/runs/cancel-run";
import { getRun } from "@/server/services/runs/get-run";
import { listRuns } from "@/server/services/runs/list-runs";
import { pinRun } from "@/server/services/runs/pin-run";
import { startRun } from "@/server/services/runs/start-run";
import { id } from "../inputs";
import { router, workspaceProcedure } from "../trpc";

const runProcedure = workspaceProcedure.input(z.object({ runId: id }));

export const runsRouter = router({
  list: workspaceProcedure
    .input(z.object({ gameId: id.optional(), verdict: z.enum(VERDICTS).optional(), cursor: id.nullish() }))
    .query(({ ctx, input }) => listRuns(ctx.scope, input)),
  get: runProcedure.query(({ ctx, input }) => getRun(ctx.scope, input.runId)),
  start: workspaceProcedure
    .input(z.object({ gameId: id }))
    .mutation(({ ctx, input }) => startRun(ctx.scope, input.gameId)),
  cancel: runProcedure.mutation(({ ctx, input }) => cancelRun(ctx.scope, input.runId)),
  pin: runProcedure
    .input(z.object({ pinned: z.boolean() }))
    .mutation(({ ctx, input }) => pinRun(ctx.scope, input.runId, input.pinned)),
  replay: runProcedure.mutation(({ ctx, input }) => startReplay(ctx.scope, input.runId)),
});
