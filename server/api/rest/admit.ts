import type { Permission } from "@/core/workspace/permissions";
import type { Platform } from "@/server/platform/platform";
import { API_REQUESTS_A_MINUTE } from "@/server/platform/rate-limits";
import { authenticateKey, type KeyHolder } from "@/server/services/api-keys/authenticate-key";
import { Refusal } from "@/server/services/refusal";
import { permit } from "@/server/services/workspaces/authorise";

/** Lets in a request whose key is valid, is within its rate, and has the scope. Cookies count for nothing here. */
export async function admit(platform: Platform, headers: Headers, needed: Permission): Promise<KeyHolder> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (!token) throw new Refusal("UNAUTHORIZED", 'Send an API key, as "Authorization: Bearer KEY".');
  const holder = await authenticateKey(platform, token);
  if (!holder) throw new Refusal("UNAUTHORIZED", "That API key is unknown, revoked or expired.");

  const limit = platform.limits.apiByKey;
  if (!(await limit.take(holder.keyId))) {
    const message = `A key can make ${API_REQUESTS_A_MINUTE} requests a minute.`;
    throw new Refusal("TOO_MANY_REQUESTS", message, await limit.secondsLeft(holder.keyId));
  }
  permit(holder.scope, needed);
  return holder;
}
