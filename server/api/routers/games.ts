import { z } from "zod";
import { credentialsChange } from "@/core/checks/credentials";
import { SAMPLE_NAMES } from "@/server/platform/samples";
import { clearCarried, describeCarried } from "@/server/services/conditions/carried-state";
import { checkTarget } from "@/server/services/games/check-target";
import { describeCredentials, setCredentials } from "@/server/services/games/credentials";
import { deleteGame } from "@/server/services/games/delete-game";
import { getGame, listGames } from "@/server/services/games/list-games";
import { addressTarget, sampleTarget } from "@/server/services/games/targets";
import { updateGame } from "@/server/services/games/update-game";
import { id, seen } from "../inputs/common";
import { gameSettings } from "../inputs/games";
import { needing, router } from "../trpc";

const ofGame = z.object({ gameId: id });
const readGame = needing("games:read").input(ofGame);
const editGame = needing("games:write").input(ofGame);

export const gamesRouter = router({
  list: needing("games:read").query(({ ctx }) => listGames(ctx.scope)),
  get: readGame.query(({ ctx, input }) => getGame(ctx.scope, input.gameId)),
  checkUrl: needing("games:write")
    .input(
      z.object({ url: z.string(), settings: gameSettings.optional(), projectIfNew: id.optional(), seen }),
    )
    .mutation(({ ctx, input }) =>
      checkTarget(
        ctx.scope,
        addressTarget(ctx.platform.config, input.url),
        input.settings,
        input.projectIfNew,
        input.seen,
      ),
    ),
  checkSample: needing("games:write")
    .input(z.object({ sample: z.enum(SAMPLE_NAMES) }))
    .mutation(({ ctx, input }) => checkTarget(ctx.scope, sampleTarget(input.sample))),
  update: editGame
    .input(z.object({ url: z.string().optional(), settings: gameSettings, seen }))
    .mutation(({ ctx, input }) => updateGame(ctx.scope, input.gameId, input.settings, input.url, input.seen)),
  delete: editGame.mutation(({ ctx, input }) => deleteGame(ctx.scope, input.gameId)),
  carriedState: editGame.query(({ ctx, input }) => describeCarried(ctx.scope, input.gameId)),
  clearCarriedState: editGame.mutation(({ ctx, input }) => clearCarried(ctx.scope, input.gameId)),
  credentials: editGame.query(({ ctx, input }) => describeCredentials(ctx.scope, input.gameId)),
  setCredentials: editGame
    .input(z.object({ credentials: credentialsChange, seen }))
    .mutation(({ ctx, input }) => setCredentials(ctx.scope, input.gameId, input.credentials, input.seen)),
});
