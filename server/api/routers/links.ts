import { z } from "zod";
import { badgeUrl, createBadge, revokeBadge } from "@/server/services/badges/badges";
import { createShare, listShares, revokeShare } from "@/server/services/shares/manage-shares";
import { readShare } from "@/server/services/shares/read-share";
import { id, token } from "../inputs/common";
import { needing, publicProcedure, router } from "../trpc";

const runProcedure = needing("runs:write").input(z.object({ runId: id }));
const gameProcedure = needing("games:write").input(z.object({ gameId: id }));

export const sharesRouter = router({
  list: needing("runs:write")
    .input(z.object({ runId: id.optional() }))
    .query(({ ctx, input }) => listShares(ctx.scope, input.runId)),
  create: runProcedure.mutation(({ ctx, input }) => createShare(ctx.scope, input.runId)),
  revoke: needing("runs:write")
    .input(z.object({ shareId: id }))
    .mutation(({ ctx, input }) => revokeShare(ctx.scope, input.shareId)),
  read: publicProcedure
    .input(z.object({ token }))
    .query(({ ctx, input }) => readShare(ctx.platform, input.token)),
});

export const badgesRouter = router({
  url: gameProcedure.query(({ ctx, input }) => badgeUrl(ctx.scope, input.gameId)),
  create: gameProcedure.mutation(({ ctx, input }) => createBadge(ctx.scope, input.gameId)),
  revoke: gameProcedure.mutation(({ ctx, input }) => revokeBadge(ctx.scope, input.gameId)),
});
