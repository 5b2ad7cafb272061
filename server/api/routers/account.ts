import { hasAccounts } from "@/server/services/accounts/has-accounts";
import { signUp } from "@/server/services/accounts/sign-up";
import { listWorkspaces } from "@/server/services/workspaces/list-workspaces";
import { signUpInput } from "../inputs";
import { publicProcedure, router, userProcedure } from "../trpc";

export const accountRouter = router({
  anyExists: publicProcedure.query(({ ctx }) => hasAccounts(ctx.platform)),
  signUp: publicProcedure
    .input(signUpInput)
    .mutation(({ ctx, input }) => signUp(ctx.platform, input, ctx.clientAddress)),
  me: userProcedure.query(async ({ ctx }) => ({
    email: ctx.user.email,
    workspaces: await listWorkspaces(ctx.platform, ctx.user.id),
  })),
});
