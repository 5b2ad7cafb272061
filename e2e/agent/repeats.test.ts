import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser, site } from "./harness";

shareBrowser();

test("a repeat of an unchanged game is a short proof, and any change brings the full check", async () => {
  const outside = await site({ "/sdk.js": "window.sdk = 1;" }, "localhost");
  const setup =
    'ready = false; fetch("/art.gz").then((art) => art.blob()).then(() => fetch("/level")).then((answer) => answer.json()).then(() => { ready = true; })';
  const game = await site({
    "/": arcade({ head: `<script src="${outside.url}sdk.js"></script>`, setup }),
    // The browser does not give back the bytes of a file that the game reads into a Blob.
    "/art.gz": (response) =>
      response.writeHead(200, { "content-encoding": "gzip", etag: '"1"' }).end(gzipSync("art")),
    "/level": (response) => response.writeHead(200, { "content-type": "application/json" }).end("{}"),
  });
  const quick = { depth: "quick" };
  const full = await check(game, quick);
  expect([full.outcome, full.report.kind]).toEqual(["playable", "full"]);
  const repeat = async () => {
    const { report } = await check(game, {
      ...quick,
      lastFull: full.files,
      previous: full.files,
      baseline: full.files,
    });
    return [report.kind, report.verdict, ...(report.footprint?.popups ?? [])];
  };
  expect(await repeat()).toEqual(["short", "playable"]);

  outside.pages["/sdk.js"] =
    'addEventListener("keydown", () => open("http://casino.localhost/"), { once: true });';
  expect(await repeat()).toEqual(["full", "playable", "casino.localhost"]);

  outside.pages["/sdk.js"] = "window.sdk = 1;";
  game.pages["/level"] = (response) => response.writeHead(503).end();
  expect(await repeat()).toEqual(["full", "broken"]);
}, 240_000);

test("an https address on a plain port is not blamed on a certificate", async () => {
  const { url } = await site({ "/": arcade() });
  const { outcome, report } = await check({ url: url.replace("http:", "https:") });
  expect([outcome, report.findings[0].fix]).toEqual([
    "broken unreachable",
    expect.stringContaining("http://"),
  ]);
});
