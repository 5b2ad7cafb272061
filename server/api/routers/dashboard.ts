import { z } from "zod";
import { exportFigures, exportGames } from "@/server/services/figures/export-csv";
import { getActivity } from "@/server/services/figures/get-activity";
import { getFigures } from "@/server/services/figures/get-figures";
import { getWall } from "@/server/services/figures/get-wall";
import { listChoices } from "@/server/services/figures/list-choices";
import { figureFilter, wallFilter } from "../inputs/monitoring";
import { needing, router } from "../trpc";

export const dashboardRouter = router({
  wall: needing("games:read")
    .input(wallFilter.extend({ page: z.int().min(1).default(1) }))
    .query(({ ctx, input }) => getWall(ctx.scope, input, input.page)),
  wallCsv: needing("games:read")
    .input(wallFilter)
    .query(({ ctx, input }) => exportGames(ctx.scope, input)),
  figures: needing("figures:read")
    .input(figureFilter)
    .query(({ ctx, input }) => getFigures(ctx.scope, input)),
  figuresCsv: needing("figures:read")
    .input(figureFilter)
    .query(({ ctx, input }) => exportFigures(ctx.scope, input)),
  activity: needing("figures:read").query(({ ctx }) => getActivity(ctx.scope)),
  choices: needing("games:read").query(({ ctx }) => listChoices(ctx.scope)),
});
