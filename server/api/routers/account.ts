import { z } from "zod";
import { changePassword } from "@/server/services/accounts/change-password";
import { disconnectProvider } from "@/server/services/accounts/disconnect-provider";
import { requestReset } from "@/server/services/accounts/request-reset";
import { resetPassword } from "@/server/services/accounts/reset-password";
import { signInMethods } from "@/server/services/accounts/sign-in-methods";
import { signInOptions } from "@/server/services/accounts/sign-in-options";
import { signUp } from "@/server/services/accounts/sign-up";
import { listWorkspaces } from "@/server/services/workspaces/list-workspaces";
import { email, newPassword, password, signUpInput, token } from "../inputs/common";
import { publicProcedure, router, userProcedure } from "../trpc";

export const accountRouter = router({
  options: publicProcedure.query(({ ctx }) => signInOptions(ctx.platform)),
  signUp: publicProcedure
    .input(signUpInput)
    .mutation(({ ctx, input }) => signUp(ctx.platform, input, ctx.clientAddress)),
  requestReset: publicProcedure
    .input(z.object({ email }))
    .mutation(({ ctx, input }) => requestReset(ctx.platform, input.email, ctx.clientAddress)),
  resetPassword: publicProcedure
    .input(z.object({ token, password: newPassword }))
    .mutation(({ ctx, input }) => resetPassword(ctx.platform, input)),
  me: userProcedure.query(async ({ ctx }) => ({
    id: ctx.user.id,
    email: ctx.user.email,
    workspaces: await listWorkspaces(ctx.platform, ctx.user.id),
  })),
  methods: userProcedure.query(({ ctx }) => signInMethods(ctx.platform, ctx.user.id)),
  changePassword: userProcedure
    .input(z.object({ current: password, password: newPassword }))
    .mutation(({ ctx, input }) => changePassword(ctx.platform, ctx.user, input)),
  disconnect: userProcedure
    .input(z.object({ provider: z.string() }))
    .mutation(({ ctx, input }) => disconnectProvider(ctx.platform, ctx.user, input.provider)),
});
