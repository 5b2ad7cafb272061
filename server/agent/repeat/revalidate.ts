import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { fileName } from "@/core/audits/audit";
import type { Resource } from "@/core/evidence/evidence";
import { hasSameHeaders, isSameStatus } from "@/core/repeat/same-files";
import { tellingOf, validatorOf } from "../page/asset-store";
import { type ProxiedFetch, withProxiedFetch } from "../page/proxied-fetch";
import type { TabHost } from "../page/tab";

/** As many as a browser opens to one host. */
const AT_ONCE = 6;
const LIMIT_MS = 20_000;

async function isUnchanged(
  fetch: ProxiedFetch,
  { ownOrigin }: TabHost,
  was: Resource,
  signal: AbortSignal,
): Promise<boolean> {
  const isOwn = new URL(was.url).origin === ownOrigin.origin;
  const cookie = isOwn ? ownOrigin.cookies.map(({ name, value }) => `${name}=${value}`).join("; ") : "";
  const headers = {
    referer: `${ownOrigin.origin}/`,
    ...(was.headers["access-control-allow-origin"] && { origin: ownOrigin.origin }),
    ...(cookie && { cookie }),
    ...ownOrigin.headersFor(was.url),
  };
  const ask = (method: string): ReturnType<ProxiedFetch> =>
    fetch(was.url, { method, headers, redirect: "manual", signal });
  const isAlike = (answer: Awaited<ReturnType<ProxiedFetch>>): boolean =>
    isSameStatus(was.status, answer.status) &&
    (was.state !== "loaded" ||
      hasSameHeaders(was, { headers: tellingOf(Object.fromEntries(answer.headers)) }));

  const head = await ask("HEAD").catch(() => null);
  // What could not be reached then is as it was if it cannot be now.
  if (!head || head.headers.has("x-playproof-egress"))
    return was.state === "offline" || (was.state === "failed" && (head?.status ?? null) === was.status);
  const isFile = was.state === "loaded" && isSameStatus(was.status, 200);
  if (
    isAlike(head) &&
    (!isFile || (was.validator && was.validator === validatorOf(Object.fromEntries(head.headers))))
  )
    return true;
  // A deploy gives every file a new date, and some servers answer only a GET.
  if (!was.sha256) return false;
  const whole = await ask("GET");
  const hash = createHash("sha256");
  for await (const chunk of whole.body ?? []) hash.update(chunk);
  return isAlike(whole) && hash.digest("hex") === was.sha256;
}

/** Asks whether the files that only later play needs are as they were. Resolves to the first difference, in words. */
export async function revalidate(host: TabHost, files: Resource[]): Promise<string | undefined> {
  const call = files.find(({ method, state, type }) => method || state === "stalled" || type === "websocket");
  if (call) return `Only play shows whether ${fileName(call.url)} still answers.`;
  if (files.length === 0) return undefined;
  if (!host.egress) return "There is no proxy to ask for the game's other files through.";
  const found = new AbortController();
  const signal = AbortSignal.any([found.signal, AbortSignal.timeout(LIMIT_MS)]);
  let difference: string | undefined;
  await withProxiedFetch(host.egress, (fetch) =>
    pLimit(AT_ONCE).map(files, async (file) => {
      const isSame = await isUnchanged(fetch, host, file, signal).catch(() => false);
      if (isSame && !signal.aborted) return;
      difference ??= `${fileName(file.url)} has changed.`;
      found.abort();
    }),
  );
  return difference;
}
