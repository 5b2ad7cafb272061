import type { RequestInit, Response } from "undici";
import type { EgressRoute } from "../contract";

export type ProxiedFetch = (
  url: string,
  init: Omit<RequestInit, "headers"> & { headers: Record<string, string> },
) => Promise<Response>;

/** Lends a `fetch` that goes through the run's proxy, for what is asked outside any page. */
export async function withProxiedFetch<T>(
  { server, username, password }: EgressRoute,
  work: (fetch: ProxiedFetch) => Promise<T>,
): Promise<T> {
  const { fetch, ProxyAgent } = await import("undici");
  const token = password && `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
  const dispatcher = new ProxyAgent({ uri: server, token });
  try {
    return await work((url, init) =>
      fetch(url, { ...init, headers: { "user-agent": "Playproof", ...init.headers }, dispatcher }),
    );
  } finally {
    await dispatcher.destroy();
  }
}
