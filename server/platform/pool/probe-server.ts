import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { PoolError, SUPPORTED_BROWSERLESS, statusFault, versionFault } from "./faults";

const PROBE_LIMIT_MS = 5000;

const pressureSchema = z.object({
  pressure: z.object({ running: z.number(), queued: z.number(), maxConcurrent: z.number() }),
});
const metaSchema = z.object({ version: z.string(), chromium: z.string().nullable() });

export interface ServerLoad {
  running: number;
  queued: number;
  capacity: number;
  version: string | null;
  /** This machine's address, as the server sees it if nothing translates between them. */
  ownAddress: string;
}

/** One of a server's routes. The address as given may end in a route of its own, or a gateway's prefix. */
export function routeOf(address: string, route: string, scheme: "http" | "ws"): URL {
  const given = new URL(address);
  const url = new URL(given.href.replace(/^(http|ws)/, scheme));
  url.pathname = `${given.pathname.replace(/(\/chrom(e|ium))?(\/playwright)?\/?$/, "")}/${route}`;
  return url;
}

async function ask(address: string, route: string): Promise<{ status: number; body: unknown; from: string }> {
  const url = routeOf(address, route, "http");
  const options = { signal: AbortSignal.timeout(PROBE_LIMIT_MS), agent: false };
  const request = (url.protocol === "https:" ? https : http).get(url, options);
  const [response] = (await once(request, "response")) as [IncomingMessage];
  const from = response.socket.localAddress ?? "";
  const body = await text(response)
    .then(JSON.parse)
    .catch(() => null);
  return { status: response.statusCode ?? 0, body, from };
}

/** Asks a server how busy it is, and what it is. Throws what `faultOf` can put in words. */
export async function probeServer(address: string): Promise<ServerLoad> {
  const [load, about] = await Promise.all([ask(address, "pressure"), ask(address, "meta")]);
  if (load.status !== 200) throw new PoolError(statusFault(load.status));
  const pressure = pressureSchema.safeParse(load.body).data?.pressure;
  if (!pressure) throw new PoolError(versionFault("It answers, but not as Browserless does."));
  // Early releases of version 2 have no such route.
  const meta = metaSchema.safeParse(about.body).data;
  if (meta && Number.parseInt(meta.version, 10) !== SUPPORTED_BROWSERLESS)
    throw new PoolError(versionFault(`It is Browserless ${meta.version.slice(0, 20)}.`));
  if (meta?.chromium === null) throw new PoolError(versionFault("It has no Chromium."));
  const { running, queued, maxConcurrent: capacity } = pressure;
  return { running, queued, capacity, version: meta?.version ?? null, ownAddress: load.from };
}
