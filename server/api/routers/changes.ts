import { z } from "zod";
import { decideChanges } from "@/server/services/changes/decide-changes";
import { listChanges } from "@/server/services/changes/list-changes";
import { changeDecision, changeFilter } from "../inputs/monitoring";
import { needing, router } from "../trpc";

export const changesRouter = router({
  list: needing("changes:read")
    .input(changeFilter.extend({ cursor: z.string().max(100).nullish() }))
    .query(({ ctx, input }) => listChanges(ctx.scope, input)),
  decide: needing("changes:write")
    .input(changeDecision)
    .mutation(({ ctx, input }) => decideChanges(ctx.scope, input.changes, input.status)),
});
