import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "@/e2e/support/ports";
import { loadConfig } from "@/server/platform/config";
import { prepareRequest } from "./prepare-request";
import { CLIENT_ADDRESS_HEADER } from "./request";

async function serverTellingAddress(env = {}) {
  const server = createServer((request, response) => {
    if (prepareRequest(loadConfig(env), request, response))
      response.end(request.headers[CLIENT_ADDRESS_HEADER]);
  });
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${await listenOnLoopback(server)}`;
}

test("a client cannot choose the address that its rate limits count against", async () => {
  const headers = { [CLIENT_ADDRESS_HEADER]: "made-up", "x-forwarded-for": "made-up, from-the-proxy" };
  const direct = await fetch(await serverTellingAddress(), { headers });
  const proxied = await fetch(await serverTellingAddress({ PLAYPROOF_TRUST_PROXY: "true" }), { headers });
  expect([await direct.text(), await proxied.text()]).toEqual(["127.0.0.1", "from-the-proxy"]);
});

test("oversized and malformed requests stop before the app", async () => {
  const url = await serverTellingAddress();
  const endless = { method: "POST", body: new Blob(["{}"]).stream(), duplex: "half" };
  expect((await fetch(url, endless)).status).toBe(411);
  expect((await fetch(url, { method: "POST", body: "x".repeat(256 * 1024 + 1) })).status).toBe(413);
  expect((await fetch(`${url}/%zz`)).status).toBe(400);
  expect((await fetch(`${url}/games?name=100%`)).status).toBe(200);
});
