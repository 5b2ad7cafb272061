import { z } from "zod";
import { decideChanges } from "@/server/services/changes/decide-changes";
import { listChanges } from "@/server/services/changes/list-changes";
import { changeDecision, changeFilter } from "../inputs/monitoring";
import { memberProcedure, router, workspaceProcedure } from "../trpc";

export const changesRouter = router({
  list: workspaceProcedure
    .input(changeFilter.extend({ cursor: z.string().max(100).nullish() }))
    .query(({ ctx, input }) => listChanges(ctx.scope, input)),
  decide: memberProcedure
    .input(changeDecision)
    .mutation(({ ctx, input }) => decideChanges(ctx.scope, input.changes, input.status)),
});
