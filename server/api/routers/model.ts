import { z } from "zod";
import { getModelSettings } from "@/server/services/model/get-settings";
import { getModelUsage } from "@/server/services/model/get-usage";
import { saveModelSettings } from "@/server/services/model/save-settings";
import { testModelSettings } from "@/server/services/model/test-settings";
import { seen } from "../inputs/common";
import { modelChange } from "../inputs/model";
import { figureFilter } from "../inputs/monitoring";
import { adminProcedure, router, workspaceProcedure } from "../trpc";

export const modelRouter = router({
  settings: adminProcedure.query(({ ctx }) => getModelSettings(ctx.scope)),
  save: adminProcedure
    .input(z.object({ settings: modelChange, seen }))
    .mutation(({ ctx, input }) => saveModelSettings(ctx.scope, input.settings, input.seen)),
  test: adminProcedure.mutation(({ ctx }) => testModelSettings(ctx.scope)),
  usage: workspaceProcedure.input(figureFilter).query(({ ctx, input }) => getModelUsage(ctx.scope, input)),
});
