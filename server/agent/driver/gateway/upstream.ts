import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { PageOptions } from "../driver";

/** A larger file is passed on to the page, and not kept. */
export const MAX_KEPT_BYTES = 256 * 2 ** 20;
const HOP_HEADER = /^(connection|keep-alive|proxy-.*|transfer-encoding|te|upgrade)$/;

/** Several cookies are joined by line breaks, as in a stored answer. */
export function plainHeaders(headers: IncomingHttpHeaders): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).flatMap(([name, value = ""]) =>
      HOP_HEADER.test(name) ? [] : [[name, [value].flat().join("\n")]],
    ),
  );
}

export async function decoded(bytes: Buffer, headers: Record<string, string>): Promise<Buffer> {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "";
  if (bytes.length === 0 || !/^(br|gzip|deflate)$/.test(encoding)) return bytes;
  const unpack = encoding === "br" ? promisify(brotliDecompress) : promisify(unzip);
  return unpack(bytes, { maxOutputLength: MAX_KEPT_BYTES });
}

/** The way out of one page's gateway: through the run's egress proxy, with each site's certificate checked. */
export class Upstream {
  private readonly plain: http.Agent;
  private readonly tunnel: http.Agent | undefined;
  private readonly secure: http.Agent;

  constructor(proxy: PageOptions["proxy"]) {
    const options = { keepAlive: true };
    const url = proxy && new URL(proxy.server);
    if (url) Object.assign(url, { username: proxy.username ?? "", password: proxy.password ?? "" });
    this.plain = url ? new HttpProxyAgent(url, options) : new http.Agent(options);
    this.tunnel = url && new HttpsProxyAgent(url, options);
    this.secure = this.tunnel ?? new https.Agent(options);
  }

  get socketAgent(): http.Agent | undefined {
    return this.tunnel;
  }

  send(
    url: URL,
    {
      body,
      ...options
    }: { method: string; headers: Record<string, string>; body: Buffer; signal?: AbortSignal },
  ): Promise<IncomingMessage> {
    const [client, agent] = url.protocol === "https:" ? [https, this.secure] : [http, this.plain];
    return new Promise((resolve, reject) => {
      client
        .request(url, { ...options, agent }, resolve)
        .on("error", reject)
        .end(body);
    });
  }

  close(): void {
    this.plain.destroy();
    this.secure.destroy();
  }
}
