import { getToken } from "next-auth/jwt";
import type { Permission } from "@/core/workspace/permissions";
import type { Config } from "@/server/platform/config";
import type { Platform } from "@/server/platform/platform";
import { type SessionUser, userOfSession } from "@/server/services/accounts/sessions";
import { Refusal } from "@/server/services/refusal";
import type { Scope } from "@/server/services/scope";
import { authorise, permit } from "@/server/services/workspaces/authorise";

// Our HTTP server sets these on every request, over anything that the client sent.
export const CLIENT_ADDRESS_HEADER = "x-playproof-client";
export const PAGE_PATH_HEADER = "x-playproof-path";

/** Cookies ignore ports, so next-auth's own name would collide with other apps on localhost. */
export function sessionCookie(config: Config): { name: string; secure: boolean } {
  const secure = config.publicUrl.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}playproof.session`, secure };
}

export async function sessionUser(
  platform: Platform,
  cookie: string | null | undefined,
): Promise<SessionUser | null> {
  const token = await getToken({
    req: { headers: { cookie: cookie ?? "" } },
    secret: platform.secrets.session,
    cookieName: sessionCookie(platform.config).name,
  });
  return typeof token?.sid === "string" ? userOfSession(platform, token.sid) : null;
}

export const SESSION_ENDED = "Your session has ended. Sign in again.";

/** Lets a session's user act in a workspace, if they have the permission there. */
export async function sessionScope(
  platform: Platform,
  cookie: string | null | undefined,
  workspace: string,
  needed: Permission,
): Promise<Scope> {
  const user = await sessionUser(platform, cookie);
  if (!user) throw new Refusal("UNAUTHORIZED", SESSION_ENDED);
  const scope = await authorise(platform, user.id, workspace);
  permit(scope, needed);
  return scope;
}

export function clientAddress(headers: Headers): string {
  return headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown";
}

/**
 * Whether one of our own pages made the request. SameSite cookies are not enough:
 * a game on another port of this host is the same site.
 */
export function isOwnOrigin(
  config: Config,
  source: string | null | undefined,
  host: string | null | undefined,
): boolean {
  const url = URL.parse(source ?? "");
  return url !== null && (url.origin === config.publicUrl || url.host === host);
}
