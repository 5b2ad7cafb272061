import { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type RawData, WebSocket, WebSocketServer } from "ws";
import type { Passage } from "./exchange";

const HANDSHAKE_HEADER = /^(sec-websocket-.*|host)$/;

function mirror(from: WebSocket, to: WebSocket, onMessage: (payload: string | Buffer) => void): void {
  from.on("message", (data: RawData, binary) => {
    onMessage(binary ? (data as Buffer) : String(data));
    to.send(data, { binary });
  });
  from.on("error", () => to.terminate());
  // These two codes say that there was none, and may not be sent.
  from.on("close", (code, reason) =>
    code === 1006 ? to.terminate() : to.close(code === 1005 ? undefined : code, reason),
  );
}

/** Carries one of the game's sockets to its server, and tells the page's listeners what passes. */
export function relaySocket(
  { events, upstream, shape, isBlocked }: Passage,
  { url, headers }: { url: string; headers: Record<string, string> },
  [request, socket, head]: [IncomingMessage, Duplex, Buffer],
): void {
  const told = new EventEmitter();
  events.emit("socket", {
    url,
    onSent: (listener) => told.on("sent", listener),
    onReceived: (listener) => told.on("received", listener),
    onError: (listener) => told.on("failed", listener),
  });
  const fail = (): void => {
    told.emit("failed");
    socket.destroy();
  };
  let server: WebSocket;
  try {
    if (shape.cutsSockets || isBlocked(url)) throw new Error("It is not let through.");
    server = new WebSocket(url, headers["sec-websocket-protocol"]?.split(/\s*,\s*/), {
      agent: upstream.socketAgent,
      headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !HANDSHAKE_HEADER.test(name))),
    });
  } catch {
    fail();
    return;
  }
  socket.once("close", () => server.readyState === WebSocket.CONNECTING && server.terminate());
  server.on("error", fail).once("open", () => {
    const acceptor = new WebSocketServer({ noServer: true, handleProtocols: () => server.protocol || false });
    acceptor.handleUpgrade(request, socket, head, (page) => {
      mirror(page, server, () => told.emit("sent"));
      mirror(server, page, (payload) => told.emit("received", payload));
    });
    if (socket.destroyed) server.terminate();
  });
}
