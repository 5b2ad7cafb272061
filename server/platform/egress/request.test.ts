import { describe, expect, onTestFinished, test } from "vitest";
import { startReceiver } from "@/e2e/support/receivers";
import { guardedRequest } from "./request";

async function receiver(...answer: Parameters<typeof startReceiver>) {
  const server = await startReceiver(...answer);
  onTestFinished(server.close);
  return { ...server, port: server.host.split(":")[1] };
}
const get = (url: string) => ({ url: new URL(url), method: "GET" as const });

describe("a request to an address that a user gave", () => {
  test("reaches no private address that is not allowed, however it is spelt or resolved", async () => {
    const { port, received } = await receiver();
    const reach = { allowPrivate: ["127.0.0.1:1"], resolver: async () => ["127.0.0.1"] };
    for (const host of [
      "127.0.0.1",
      "localhost",
      "2130706433",
      "0x7f.1",
      "[::ffff:127.0.0.1]",
      "hooks.example",
    ]) {
      await expect(guardedRequest(reach, get(`http://${host}:${port}/`)), host).rejects.toThrow(
        "private address",
      );
    }
    expect(received).toEqual([]);
  });

  test("asks for the name once, dials that answer, and follows no redirect", async () => {
    const elsewhere = await receiver();
    const { port, received } = await receiver(() => ({ status: 302, headers: { location: elsewhere.url } }));
    const answers = [["127.0.0.1"]];
    const reach = { allowPrivate: ["127.0.0.1"], resolver: async () => answers.shift()! };
    expect((await guardedRequest(reach, get(`http://hooks.invalid.example:${port}/`))).status).toBe(302);
    expect(received[0]?.headers.host).toBe(`hooks.invalid.example:${port}`);
    expect(elsewhere.received).toEqual([]);
  });

  test("is cut off in size and in time, and its errors keep the path secret", async () => {
    const { url, host, replies, close } = await receiver(() => new Promise(() => {}));
    const reach = { allowPrivate: [host] };
    replies.push({ status: 200, body: "x".repeat(1_000_000) });
    expect(await guardedRequest(reach, { ...get(url), maxBytes: 3 })).toMatchObject({
      body: Buffer.from("xxx"),
      truncated: true,
    });
    await expect(guardedRequest(reach, { ...get(url), limitMs: 50 })).rejects.toThrow(
      `${host} did not answer in time.`,
    );
    close();
    await expect(guardedRequest(reach, get(url))).rejects.toThrow(
      `${host} did not accept a connection (ECONNREFUSED).`,
    );
  });
});
