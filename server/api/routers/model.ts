import { z } from "zod";
import { getModelSettings } from "@/server/services/model/get-settings";
import { getModelUsage } from "@/server/services/model/get-usage";
import { saveModelSettings } from "@/server/services/model/save-settings";
import { testModelSettings } from "@/server/services/model/test-settings";
import { seen } from "../inputs/common";
import { modelChange } from "../inputs/model";
import { figureFilter } from "../inputs/monitoring";
import { needing, router } from "../trpc";

export const modelRouter = router({
  settings: needing("model:write").query(({ ctx }) => getModelSettings(ctx.scope)),
  save: needing("model:write")
    .input(z.object({ settings: modelChange, seen }))
    .mutation(({ ctx, input }) => saveModelSettings(ctx.scope, input.settings, input.seen)),
  test: needing("model:write").mutation(({ ctx }) => testModelSettings(ctx.scope)),
  usage: needing("model:read")
    .input(figureFilter)
    .query(({ ctx, input }) => getModelUsage(ctx.scope, input)),
});
