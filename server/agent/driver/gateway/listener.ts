import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { createSecureContext, type SecureContext, TLSSocket } from "node:tls";
import { generate } from "selfsigned";

const TLS_HANDSHAKE = 0x16;
/** A page's address is sent along when its script calls in. */
const MAX_HEADER_BYTES = 2 ** 18;

export interface Handlers {
  request(url: URL, request: IncomingMessage, response: ServerResponse): void;
  upgrade(url: URL, request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface Listener {
  /** Its host and port. */
  address: string;
  close(): void;
}

let certificate: Promise<SecureContext> | undefined;

/** Only our own browser is shown it, and accepts it for every site. */
async function makeCertificate(): Promise<SecureContext> {
  const made = await generate([{ name: "commonName", value: "playproof.invalid" }], {
    keyType: "ec",
    algorithm: "sha256",
  });
  return createSecureContext({ key: made.private, cert: made.cert });
}

function addressOf({ url = "", headers, socket }: IncomingMessage): URL | null {
  const origin = `${socket instanceof TLSSocket ? "https" : "http"}://${headers.host}`;
  return URL.parse(url.startsWith("/") ? origin + url : url.replace(/^ws/, "http"));
}

/** A proxy on this machine that opens every tunnel, so that its handlers see each request in the clear. */
export async function listen(handlers: Handlers): Promise<Listener> {
  certificate ??= makeCertificate();
  const secureContext = await certificate;
  const sockets = new Set<Duplex>();
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES });
  server.on("connection", (socket: Duplex) => {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => sockets.delete(socket));
  });
  server.on("request", (request, response) => {
    const url = addressOf(request);
    if (url) handlers.request(url, request, response);
    else response.destroy();
  });
  server.on("upgrade", (request, socket, head) => {
    const url = addressOf(request);
    if (url) handlers.upgrade(url, request, socket, head);
    else socket.destroy();
  });
  server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("readable", () => {
      const first: Buffer | null = socket.read();
      if (!first) return;
      socket.unshift(first);
      const isSecure = first[0] === TLS_HANDSHAKE;
      server.emit("connection", isSecure ? new TLSSocket(socket, { isServer: true, secureContext }) : socket);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
