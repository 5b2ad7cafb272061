import { z } from "zod";
import { listAudit } from "@/server/services/audit/list-audit";
import { removeMember } from "@/server/services/members/change-membership";
import { addWorkspace } from "@/server/services/workspaces/add-workspace";
import { renameWorkspace } from "@/server/services/workspaces/rename-workspace";
import { name, searchText } from "../inputs";
import { adminProcedure, router, userProcedure, workspaceProcedure } from "../trpc";

const named = z.object({ name: name("workspace") });

export const workspacesRouter = router({
  create: userProcedure
    .input(named)
    .mutation(({ ctx, input }) => addWorkspace(ctx.platform, ctx.user, input.name)),
  rename: adminProcedure.input(named).mutation(({ ctx, input }) => renameWorkspace(ctx.scope, input.name)),
  leave: workspaceProcedure.mutation(({ ctx }) => removeMember(ctx.scope, ctx.user.id)),
  audit: adminProcedure
    .input(z.object({ search: searchText.optional(), cursor: z.string().nullish() }))
    .query(({ ctx, input }) => listAudit(ctx.scope, input)),
});
