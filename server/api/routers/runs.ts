import { z } from "zod";
import { DEVICES } from "@/core/evidence/report";
import { exportRuns } from "@/server/services/figures/export-csv";
import { startReplay } from "@/server/services/replays/start-replay";
import { cancelRun } from "@/server/services/runs/cancel-run";
import { getRun } from "@/server/services/runs/get-run";
import { listRuns } from "@/server/services/runs/list-runs";
import { pinRun } from "@/server/services/runs/pin-run";
import { startRun } from "@/server/services/runs/start-run";
import { id } from "../inputs/common";
import { depthFields } from "../inputs/games";
import { runFilter } from "../inputs/monitoring";
import { needing, router } from "../trpc";

const ofRun = z.object({ runId: id });

export const runsRouter = router({
  list: needing("runs:read")
    .input(runFilter.extend({ cursor: z.string().max(100).nullish() }))
    .query(({ ctx, input }) => listRuns(ctx.scope, input)),
  csv: needing("runs:read")
    .input(runFilter)
    .query(({ ctx, input }) => exportRuns(ctx.scope, input)),
  get: needing("runs:read")
    .input(ofRun)
    .query(({ ctx, input }) => getRun(ctx.scope, input.runId)),
  start: needing("runs:write")
    .input(
      z
        .object(depthFields)
        .partial()
        .extend({ gameId: id, device: z.enum(DEVICES).optional() }),
    )
    .mutation(({ ctx, input }) => startRun(ctx.scope, input.gameId, "manual", input)),
  cancel: needing("runs:write")
    .input(ofRun)
    .mutation(({ ctx, input }) => cancelRun(ctx.scope, input.runId)),
  pin: needing("runs:write")
    .input(ofRun.extend({ pinned: z.boolean() }))
    .mutation(({ ctx, input }) => pinRun(ctx.scope, input.runId, input.pinned)),
  replay: needing("runs:write")
    .input(ofRun)
    .mutation(({ ctx, input }) => startReplay(ctx.scope, input.runId)),
});
