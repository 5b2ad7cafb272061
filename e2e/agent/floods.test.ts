import { expect, test } from "vitest";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const inWorker = (code) => `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(code)}])))`;

test.each([
  [
    "the network",
    'setInterval(() => { for (let n = 0; n < 20; n++) fetch("/api?" + Math.random()); })',
    { requests: 200 },
    "200 requests",
  ],
  [
    "the console, from a worker",
    inWorker("setInterval(() => console.log(1))"),
    { consoleLines: 200 },
    "200 lines",
  ],
  [
    "memory",
    "var kept = []; setInterval(() => kept.length < 40 && kept.push(new ArrayBuffer(1e7)))",
    { bufferBytes: 2 ** 27 },
    "128 MiB",
  ],
])("a game that floods %s is cut off, and not called broken", async (_, setup, floodLimits, figure) => {
  const { outcome, report } = await check(arcade({ setup }), { floodLimits });
  expect([outcome, report.summary]).toEqual(["inconclusive flood", expect.stringContaining(figure)]);
});

test("a download with no end is cut off", async () => {
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true, maxBytes: 2e7 });
  const endless = (response) => {
    const more = () => response.write(Buffer.alloc(1e6), (error) => error || setTimeout(more, 10));
    more();
  };
  const setup = 'fetch("/level").then(({ body }) => body.pipeTo(new WritableStream()))';
  const { outcome } = await check({ "/": arcade({ setup }), "/level": endless }, { egress }).finally(
    egress.close,
  );
  expect(outcome).toBe("inconclusive flood");
});

test("a game that only logs too much is muted, and played on", async () => {
  const { outcome, report } = await check(
    arcade({ eachFrame: "for (let n = 0; n < 500; n++) console.log(n)" }),
  );
  expect([outcome, report.findings.map(({ code }) => code)]).toEqual(["playable", ["flood"]]);
});
