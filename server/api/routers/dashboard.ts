import { z } from "zod";
import { exportFigures, exportGames } from "@/server/services/figures/export-csv";
import { getActivity } from "@/server/services/figures/get-activity";
import { getFigures } from "@/server/services/figures/get-figures";
import { getWall } from "@/server/services/figures/get-wall";
import { listChoices } from "@/server/services/figures/list-choices";
import { figureFilter, wallFilter } from "../inputs/monitoring";
import { router, workspaceProcedure } from "../trpc";

export const dashboardRouter = router({
  wall: workspaceProcedure
    .input(wallFilter.extend({ page: z.int().min(1).default(1) }))
    .query(({ ctx, input }) => getWall(ctx.scope, input, input.page)),
  wallCsv: workspaceProcedure.input(wallFilter).query(({ ctx, input }) => exportGames(ctx.scope, input)),
  figures: workspaceProcedure.input(figureFilter).query(({ ctx, input }) => getFigures(ctx.scope, input)),
  figuresCsv: workspaceProcedure
    .input(figureFilter)
    .query(({ ctx, input }) => exportFigures(ctx.scope, input)),
  activity: workspaceProcedure.query(({ ctx }) => getActivity(ctx.scope)),
  choices: workspaceProcedure.query(({ ctx }) => listChoices(ctx.scope)),
});
