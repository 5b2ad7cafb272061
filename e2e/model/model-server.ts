import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { MODEL_PROVIDERS, type ModelProvider } from "@/core/model/model-settings";
import { type Asked, type Ending, WIRE_FORMATS } from "./wire-formats";

export interface ModelRequest extends Asked {
  provider: ModelProvider;
}

/** What `answer` gives in place of a JSON value. */
export type ModelFault =
  /** The provider's own error, unless `body` replaces it. */
  | { fault: "http"; status: number; message?: string; headers?: Record<string, string>; body?: unknown }
  /** The model's words as they are, JSON or not. */
  | { fault: "text"; text: string }
  | { fault: Exclude<Ending, "done"> | "hang" | "hang-up" };

export interface ModelServer {
  urlFor(provider: ModelProvider): string;
  /** Those that were in the provider's form. The others got a 400. */
  requests: ModelRequest[];
  close(): Promise<void>;
}

/** A loopback stand-in for every provider. `answer` gives a JSON value or a `ModelFault`, or a promise of one. */
export async function startModelServer(answer: (request: ModelRequest) => unknown): Promise<ModelServer> {
  const requests: ModelRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, body: unknown, headers = {}): void => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(typeof body === "string" ? body : JSON.stringify(body));
    };
    const provider = MODEL_PROVIDERS.find((name) => incoming.url?.startsWith(`/${name}/`));
    if (!provider || incoming.method !== "POST") return send(404, "Not found");
    const format = WIRE_FORMATS[provider];
    try {
      const body = await json(incoming);
      const path = incoming.url?.slice(provider.length + 1) ?? "";
      const request = { provider, ...format.read(path, incoming.headers, body) };
      requests.push(request);
      const given = await answer(request);
      if (!isFault(given)) return send(200, format.reply(JSON.stringify(given), "done", body));
      switch (given.fault) {
        case "hang":
          return;
        case "hang-up":
          return void response.destroy();
        case "http":
          return send(
            given.status,
            given.body ?? format.error(given.status, given.message ?? "It failed."),
            given.headers,
          );
        case "text":
          return send(200, format.reply(given.text, "done", body));
        default:
          return send(
            200,
            format.reply(given.fault === "cut-off" ? '{"a' : "I will not.", given.fault, body),
          );
      }
    } catch (error) {
      send(400, format.error(400, String(error)));
    }
  }

  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return {
    urlFor: (provider) => `http://127.0.0.1:${port}/${provider}/${provider === "google" ? "v1beta" : "v1"}`,
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

function isFault(given: unknown): given is ModelFault {
  return typeof (given as Partial<ModelFault> | null)?.fault === "string";
}
