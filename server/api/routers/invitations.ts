import { z } from "zod";
import { INVITED_ROLES } from "@/core/workspace/membership";
import { acceptInvitation } from "@/server/services/invitations/accept-invitation";
import { createInvitation } from "@/server/services/invitations/create-invitation";
import { describeInvitation } from "@/server/services/invitations/find-invitation";
import { listInvitations } from "@/server/services/invitations/list-invitations";
import { revokeInvitation } from "@/server/services/invitations/revoke-invitation";
import { email, id, projectIds, token } from "../inputs/common";
import { needing, publicProcedure, router, userProcedure } from "../trpc";

export const invitationsRouter = router({
  list: needing("members:write").query(({ ctx }) => listInvitations(ctx.scope)),
  create: needing("members:write")
    .input(
      z.object({ role: z.enum(INVITED_ROLES), email: email.optional(), projectIds: projectIds.optional() }),
    )
    .mutation(({ ctx, input }) => createInvitation(ctx.scope, input)),
  revoke: needing("members:write")
    .input(z.object({ invitationId: id }))
    .mutation(({ ctx, input }) => revokeInvitation(ctx.scope, input.invitationId)),
  describe: publicProcedure
    .input(z.object({ token }))
    .query(({ ctx, input }) => describeInvitation(ctx.platform, input.token)),
  accept: userProcedure
    .input(z.object({ token }))
    .mutation(({ ctx, input }) => acceptInvitation(ctx.platform, ctx.user, input.token)),
});
