import { z } from "zod";
import { approvePictures } from "@/server/services/builds/approve-pictures";
import { buildFigures, buildHistory } from "@/server/services/builds/build-history";
import { makeCurrent } from "@/server/services/builds/make-current";
import { checkOnce } from "@/server/services/games/check-once";
import { id } from "../inputs/common";
import { needing, router } from "../trpc";

const ofGame = needing("builds:read").input(z.object({ gameId: id }));
const ofBuild = needing("builds:write").input(z.object({ buildId: id }));

export const buildsRouter = router({
  list: ofGame
    .input(z.object({ cursor: z.string().max(100).nullish() }))
    .query(({ ctx, input }) => buildHistory(ctx.scope, input.gameId, input.cursor)),
  figures: ofGame.query(({ ctx, input }) => buildFigures(ctx.scope, input.gameId)),
  check: ofBuild.mutation(({ ctx, input }) => checkOnce(ctx.scope, { buildId: input.buildId })),
  makeCurrent: ofBuild.mutation(({ ctx, input }) => makeCurrent(ctx.scope, input.buildId)),
  approve: needing("changes:write")
    .input(z.object({ buildId: id }))
    .mutation(({ ctx, input }) => approvePictures(ctx.scope, input.buildId)),
});
