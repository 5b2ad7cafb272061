import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { EGRESS_HEADER, type EgressOptions, type EgressProxy, startEgressProxy } from "./proxy";

async function site(handle: RequestListener = (_request, response) => response.end("hello")) {
  const connections = vi.fn();
  const server = createServer(handle).on("connection", connections);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  return { port: (server.address() as AddressInfo).port, connections, server, close };
}

async function proxyWith(options: EgressOptions) {
  const proxy = await startEgressProxy(options);
  onTestFinished(() => proxy.close());
  return proxy;
}

async function get(proxy: EgressProxy, url: string) {
  const sent = request(proxy.server, { path: url, headers: { host: new URL(url).host }, agent: false }).end();
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const { statusCode: status, headers } = response;
  return { status, cause: headers[EGRESS_HEADER], location: headers.location, body: await text(response) };
}

async function tunnel(proxy: EgressProxy, endpoint: string) {
  const [response, socket] = await once(
    request(proxy.server, { method: "CONNECT", path: endpoint }).end(),
    "connect",
  );
  onTestFinished(() => void socket.destroy());
  return { status: response.statusCode, socket };
}

test("refuses a private address without connecting to it", async () => {
  const { port, connections } = await site();
  const proxy = await proxyWith({ allowPrivate: [], resolver: async () => ["127.0.0.1"] });
  for (const host of ["127.0.0.1", "localhost", "game.test", "[::ffff:127.0.0.1]", "2130706433"]) {
    expect(await get(proxy, `http://${host}:${port}/`)).toMatchObject({ status: 403, cause: "refused" });
    expect((await tunnel(proxy, `${host}:${port}`)).status).toBe(403);
  }
  expect(proxy.failureFor("Game.test")?.cause).toBe("refused");
  expect(connections).not.toHaveBeenCalled();
});

test("checks each hop of a redirect", async () => {
  const inner = await site();
  const outer = await site((_request, response) =>
    response.writeHead(302, { location: `http://127.0.0.1:${inner.port}/` }).end(),
  );
  const proxy = await proxyWith({ allowPrivate: [`127.0.0.1:${outer.port}`] });
  const { location } = await get(proxy, `http://127.0.0.1:${outer.port}/`);
  expect((await get(proxy, location!)).cause).toBe("refused");
  expect(inner.connections).not.toHaveBeenCalled();
});

test("resolves a host once, and carries requests and WebSockets to that address", async () => {
  const { port, server } = await site();
  server.on("upgrade", (_request, socket) => socket.end("HTTP/1.1 101 Switching Protocols\r\n\r\n"));
  const resolver = vi.fn().mockResolvedValueOnce(["127.0.0.1"]).mockRejectedValue({ code: "ENOTFOUND" });
  const proxy = await proxyWith({ allowPrivate: ["game.test"], resolver });

  expect(await get(proxy, `http://game.test:${port}/`)).toMatchObject({ body: "hello", cause: undefined });
  const { socket } = await tunnel(proxy, `game.test:${port}`);
  socket.write("GET / HTTP/1.1\r\nHost: game.test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
  expect(await text(socket)).toContain("101");
  expect(resolver).toHaveBeenCalledOnce();
  expect(proxy.failureFor("game.test")).toBeUndefined();
});

test("says when the resolver is down, and tries again next time", async () => {
  const { port } = await site();
  const resolver = vi.fn().mockRejectedValueOnce({ code: "EAI_AGAIN" }).mockResolvedValue(["127.0.0.1"]);
  const proxy = await proxyWith({ allowPrivate: "all", resolver });
  expect(await get(proxy, `http://game.test:${port}/`)).toMatchObject({ status: 502, cause: "offline" });
  expect(proxy.failureFor("game.test")?.cause).toBe("offline");
  expect((await get(proxy, `http://game.test:${port}/`)).body).toBe("hello");
  expect(proxy.failureFor("game.test")).toBeUndefined();
});

test("says when nothing listens, or when a server hangs up", async () => {
  const closed = await site();
  closed.close();
  const rude = await site((request) => request.socket.destroy());
  const proxy = await proxyWith({ allowPrivate: "all", loopbackOnly: true });
  expect((await tunnel(proxy, `127.0.0.1:${closed.port}`)).status).toBe(502);
  expect(proxy.failureFor("127.0.0.1")).toEqual({
    cause: "connect",
    detail: expect.stringContaining("ECONNREFUSED"),
  });
  expect(await get(proxy, `http://localhost:${rude.port}/`)).toMatchObject({ status: 502, cause: "connect" });
});

test("does not mark a server's own error as the proxy's", async () => {
  const { port } = await site((_request, response) => response.writeHead(599).end("mine"));
  const proxy = await proxyWith({ allowPrivate: "all", loopbackOnly: true });
  expect(await get(proxy, `http://127.0.0.1:${port}/`)).toMatchObject({ status: 599, cause: undefined });
});

test("loopbackOnly fails other hosts as dns, with no look-up", async () => {
  const resolver = vi.fn(async () => ["127.0.0.1"]);
  const proxy = await proxyWith({ allowPrivate: "all", loopbackOnly: true, resolver });
  expect((await get(proxy, "http://cdn.test/")).cause).toBe("dns");
  expect(resolver).not.toHaveBeenCalled();
});

test("refuses a tracker, even where its address is allowed", async () => {
  const { port, connections } = await site();
  const proxy = await proxyWith({ allowPrivate: "all", resolver: async () => ["127.0.0.1"] });
  expect(await get(proxy, `http://www.google-analytics.com:${port}/collect`)).toMatchObject({ status: 403 });
  expect((await tunnel(proxy, `api.gameanalytics.com:${port}`)).status).toBe(403);
  expect(connections).not.toHaveBeenCalled();
  expect((await get(proxy, `http://game.test:${port}/`)).body).toBe("hello");
});
