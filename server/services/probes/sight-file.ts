import { createHash } from "node:crypto";
import type { Credentials } from "@/core/checks/visit";
import { MAX_PROBED_BYTES, type SeenFile, type WatchedFile } from "@/core/schedule/probe";
import { type Answer, egressCauseOf, guardedRequest, type Reach } from "@/server/platform/egress/request";

const MAX_REDIRECTS = 4;
/** These turn the probe away, and say nothing about the file. */
const TURNED_AWAY = new Set([304, 401, 403, 405, 407, 429]);

export const UNREACHABLE = "unreachable";

export interface Caller extends Reach {
  /** The only origin that `credentials` go to. */
  origin: string;
  credentials: Credentials;
}

/** What a file is like now. Null when there is no news of it. */
export async function sightFile(caller: Caller, file: WatchedFile): Promise<SeenFile | null> {
  try {
    const answer = await follow(caller, file);
    if (!answer) return null;
    if (answer.status === 304) return file.seen ?? null;
    if (TURNED_AWAY.has(answer.status)) return null;
    if (answer.status >= 300) return { mark: `status ${answer.status}` };
    const { etag, "last-modified": lastModified, "content-length": length } = answer.headers;
    const mark =
      file.large || answer.truncated
        ? JSON.stringify([etag, lastModified, length])
        : createHash("sha256").update(answer.body).digest("hex");
    return { mark, etag, lastModified };
  } catch (error) {
    const cause = egressCauseOf(error);
    if (!cause) throw error;
    return cause === "dns" || cause === "connect" ? { mark: UNREACHABLE } : null;
  }
}

async function follow(caller: Caller, { url: first, large, seen }: WatchedFile): Promise<Answer | null> {
  const conditions: Record<string, string> = seen?.etag
    ? { "if-none-match": seen.etag }
    : seen?.lastModified
      ? { "if-modified-since": seen.lastModified }
      : {};
  let url = new URL(first);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const headers = {
      accept: "*/*",
      ...(url.origin === caller.origin && headersOf(caller.credentials)),
      ...conditions,
    };
    const answer = await guardedRequest(caller, {
      url,
      method: large ? "HEAD" : "GET",
      headers,
      maxBytes: MAX_PROBED_BYTES,
    });
    const { location } = answer.headers;
    if (!location || answer.status < 300 || answer.status >= 400) return answer;
    if (!URL.canParse(location, url)) return null;
    url = new URL(location, url);
    if (!/^https?:$/.test(url.protocol)) return null;
  }
  return null;
}

function headersOf({ headers, cookies = {}, basicAuth }: Credentials): Record<string, string> {
  const cookie = Object.entries(cookies)
    .map(([name, value]) => `${name}=${value}`)
    .join("; ");
  const basic = basicAuth && Buffer.from(`${basicAuth.username}:${basicAuth.password}`).toString("base64");
  return { ...headers, ...(cookie && { cookie }), ...(basic && { authorization: `Basic ${basic}` }) };
}
