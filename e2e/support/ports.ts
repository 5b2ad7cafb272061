import { randomInt } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";

export async function listenOnLoopback(server: Server, port = 0) {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** From below the range that the system hands out, where any connection could take it before its server starts. */
export async function freePort() {
  const server = createServer();
  const port = await listenOnLoopback(server, randomInt(11_000, 32_000)).catch(() => null);
  if (port === null) return freePort();
  await once(server.close(), "close");
  return port;
}
