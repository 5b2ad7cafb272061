import { initTRPC, TRPCError } from "@trpc/server";
import { ZodError, z } from "zod";
import type { Permission } from "@/core/workspace/permissions";
import type { Platform } from "@/server/platform/platform";
import type { SessionUser } from "@/server/services/accounts/sessions";
import { isRefusal } from "@/server/services/refusal";
import type { Scope } from "@/server/services/scope";
import { authorise, permit } from "@/server/services/workspaces/authorise";
import { clientAddress, SESSION_ENDED, sessionUser } from "./request";

export interface Context {
  platform: Platform;
  user: SessionUser | null;
  clientAddress: string;
  /** Looks at the user's membership that are under way. A page asks for several things at once, and one serves all. */
  authorising: Map<string, Promise<Scope>>;
}

export async function createContext(platform: Platform, headers: Headers): Promise<Context> {
  return {
    platform,
    user: await sessionUser(platform, headers.get("cookie")),
    clientAddress: clientAddress(headers),
    authorising: new Map(),
  };
}

const trpc = initTRPC.context<Context>().create({
  // Otherwise stack traces reach the client whenever NODE_ENV is unset.
  isDev: false,
  errorFormatter: ({ shape, error }) => ({
    ...shape,
    message: publicMessage(error),
    data: { ...shape.data, isStale: isRefusal(error.cause) && "isStale" in error.cause },
  }),
});

function publicMessage(error: TRPCError): string {
  if (error.code === "INTERNAL_SERVER_ERROR")
    return "Something went wrong on the server. Its log has the details.";
  const issue = error.cause instanceof ZodError ? error.cause.issues[0] : undefined;
  if (!issue) return error.message;
  const [first, setting] = issue.path;
  if (first === "overrides" && setting) return `${String(setting)}: ${issue.message}`;
  const row = issue.path.find((part) => typeof part === "number");
  return row !== undefined && issue.path.includes("controls")
    ? `Control ${row + 1}: ${issue.message}`
    : issue.message;
}

export const router = trpc.router;

export const publicProcedure = trpc.procedure.use(async ({ ctx, path, next }) => {
  const result = await next();
  if (result.ok) return result;
  const { cause, code } = result.error;
  if (isRefusal(cause)) throw new TRPCError({ code: cause.code, message: cause.message, cause });
  if (code === "INTERNAL_SERVER_ERROR") ctx.platform.log.error({ err: cause, path }, "A request failed");
  return result;
});

export const userProcedure = publicProcedure.use(({ ctx, next }) => {
  if (!ctx.user) throw new TRPCError({ code: "UNAUTHORIZED", message: SESSION_ENDED });
  return next({ ctx: { user: ctx.user } });
});

const workspaceProcedure = userProcedure
  .input(z.object({ workspace: z.string() }))
  .use(async ({ ctx: { platform, user, authorising }, input: { workspace }, next }) => {
    const scope =
      authorising.get(workspace) ??
      authorise(platform, user.id, workspace).finally(() => authorising.delete(workspace));
    authorising.set(workspace, scope);
    return next({ ctx: { scope: await scope } });
  });

/** A procedure in a workspace, for those who have the permission there. */
export function needing(permission: Permission): typeof workspaceProcedure {
  return workspaceProcedure.use(({ ctx, next }) => {
    permit(ctx.scope, permission);
    return next();
  });
}
