import { z } from "zod";
import { tagsSchema } from "@/core/catalogue/tags";
import { MAX_GAMES_AT_ONCE } from "@/core/workspace/limits";
import { checkGames, moveGames, setConditions, tagGames } from "@/server/services/games/bulk-actions";
import { deleteGames } from "@/server/services/games/delete-game";
import { matchingIds, searchGames } from "@/server/services/games/search-games";
import { pauseGames, verifyGames } from "@/server/services/games/set-aside";
import { importGames, previewImport } from "@/server/services/import/import-games";
import { chooseTemplate } from "@/server/services/templates/choose-template";
import { id, searchText, seen } from "../inputs/common";
import { gameFields } from "../inputs/games";
import { wallFilter } from "../inputs/monitoring";
import { needing, router } from "../trpc";

const gameIds = z
  .array(id.toLowerCase())
  .min(1, "Select a game first.")
  .max(MAX_GAMES_AT_ONCE, `Select at most ${MAX_GAMES_AT_ONCE} games.`);
const bulkProcedure = needing("catalogue:write").input(z.object({ gameIds }));

const sorted = wallFilter.extend({ sort: searchText.optional() });

const list = z.union([
  z.object({ text: z.string() }),
  z.object({ base64: z.string(), encoding: z.string().max(20).optional() }),
]);
const importProcedure = needing("catalogue:write").input(z.object({ list, projectId: id.optional() }));

export const catalogueRouter = router({
  search: needing("games:read")
    .input(sorted.extend({ page: z.int().default(1) }))
    .query(({ ctx, input }) => searchGames(ctx.scope, input, input.page)),
  matchingIds: needing("games:read")
    .input(sorted)
    .query(({ ctx, input }) => matchingIds(ctx.scope, input)),
  check: needing("runs:write")
    .input(z.object({ gameIds }))
    .mutation(({ ctx, input }) => checkGames(ctx.scope, input.gameIds)),
  pause: bulkProcedure
    .input(z.object({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => pauseGames(ctx.scope, input.gameIds, input.paused)),
  verify: bulkProcedure
    .input(z.object({ verified: z.boolean() }))
    .mutation(({ ctx, input }) => verifyGames(ctx.scope, input.gameIds, input.verified)),
  tag: bulkProcedure
    .input(z.object({ add: tagsSchema.default([]), remove: tagsSchema.default([]) }))
    .mutation(({ ctx, input }) => tagGames(ctx.scope, input.gameIds, input)),
  move: bulkProcedure
    .input(z.object({ projectId: id }))
    .mutation(({ ctx, input }) => moveGames(ctx.scope, input.gameIds, input.projectId)),
  setConditions: bulkProcedure
    .input(z.object({ portal: gameFields.portal, conditions: gameFields.conditions }))
    .mutation(({ ctx, input }) => setConditions(ctx.scope, input.gameIds, input)),
  setTemplate: bulkProcedure
    .input(z.object({ templateId: id.nullable(), seen }))
    .mutation(({ ctx, input }) => chooseTemplate(ctx.scope, input.gameIds, input.templateId, input.seen)),
  delete: bulkProcedure.mutation(({ ctx, input }) => deleteGames(ctx.scope, input.gameIds)),
  // It changes nothing, but a list is too long for the address of a query.
  previewImport: importProcedure.mutation(({ ctx, input }) => previewImport(ctx.scope, input)),
  import: importProcedure.mutation(({ ctx, input }) => importGames(ctx.scope, input)),
});
