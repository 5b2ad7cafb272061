import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

export interface LoopbackServer {
  origin: string;
  close(): Promise<void>;
}

const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Listens on a free loopback port, which gives `handle` an origin of its own. */
export async function listenOnLoopback(handle: RequestListener): Promise<LoopbackServer> {
  const server = createServer((request, response) => {
    // An outside page can point its own host name at loopback to read what is served here.
    if (OWN_HOST.test(request.headers.host ?? "")) handle(request, response);
    else response.writeHead(421).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
