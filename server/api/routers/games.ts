import { z } from "zod";
import { SAMPLE_NAMES } from "@/server/platform/samples";
import { checkTarget } from "@/server/services/games/check-target";
import { deleteGame } from "@/server/services/games/delete-game";
import { getGame, listGames } from "@/server/services/games/list-games";
import { addressTarget, sampleTarget } from "@/server/services/games/targets";
import { updateGame } from "@/server/services/games/update-game";
import { gameSettings, id } from "../inputs";
import { router, workspaceProcedure } from "../trpc";

const gameProcedure = workspaceProcedure.input(z.object({ gameId: id }));

export const gamesRouter = router({
  list: workspaceProcedure.query(({ ctx }) => listGames(ctx.scope)),
  get: gameProcedure.query(({ ctx, input }) => getGame(ctx.scope, input.gameId)),
  checkUrl: workspaceProcedure
    .input(z.object({ url: z.string(), settings: gameSettings.optional() }))
    .mutation(({ ctx, input }) =>
      checkTarget(ctx.scope, addressTarget(ctx.platform.config, input.url), input.settings),
    ),
  checkSample: workspaceProcedure
    .input(z.object({ sample: z.enum(SAMPLE_NAMES) }))
    .mutation(({ ctx, input }) => checkTarget(ctx.scope, sampleTarget(input.sample))),
  update: gameProcedure
    .input(z.object({ url: z.string().optional(), settings: gameSettings }))
    .mutation(({ ctx, input }) => updateGame(ctx.scope, input.gameId, input.settings, input.url)),
  delete: gameProcedure.mutation(({ ctx, input }) => deleteGame(ctx.scope, input.gameId)),
});
