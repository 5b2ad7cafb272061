import { z } from "zod";
import { ROLES } from "@/core/workspace/roles";
import { changeRole, limitMember, removeMember } from "@/server/services/members/change-membership";
import { listMembers } from "@/server/services/members/list-members";
import { id, projectIds, seen } from "../inputs/common";
import { needing, router } from "../trpc";

const manageProcedure = needing("members:write").input(z.object({ userId: id.toLowerCase() }));

export const membersRouter = router({
  list: needing("members:read").query(({ ctx }) => listMembers(ctx.scope)),
  changeRole: manageProcedure
    .input(z.object({ role: z.enum(ROLES), seen }))
    .mutation(({ ctx, input }) => changeRole(ctx.scope, input.userId, input.role, input.seen)),
  limit: manageProcedure
    .input(z.object({ projectIds, seen }))
    .mutation(({ ctx, input }) => limitMember(ctx.scope, input.userId, input.projectIds, input.seen)),
  remove: manageProcedure.mutation(({ ctx, input }) => removeMember(ctx.scope, input.userId)),
});
