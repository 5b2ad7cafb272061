import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { replayRun } from "@/server/agent/replay-run";
import { runCheck } from "@/server/agent/run-check";
import { launchBrowser } from "@/server/platform/browser/launch";
import { startEgressProxy } from "@/server/platform/egress/proxy";

export const shared: { browser?: any } = {};

export function shareBrowser() {
  beforeAll(async () => {
    shared.browser = await launchBrowser();
  });
  afterAll(() => shared.browser.close());
}

/** Serves pages on loopback for one test. A page is HTML text, or a function that answers by itself. */
export async function site(pages, host = "127.0.0.1") {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://site").pathname;
    requests.push(path);
    const page = pages[path];
    if (typeof page === "function") return page(response, request);
    const type = path.endsWith(".js")
      ? "text/javascript"
      : path.endsWith(".svg")
        ? "image/svg+xml"
        : "text/html; charset=utf-8";
    response.writeHead(page ? 200 : 404, { "content-type": type }).end(page ?? "Not found");
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://${host}:${(server.address() as any).port}/`, requests, pages, server };
}

export function memoryFiles() {
  const files = new Map<string, Uint8Array>();
  return {
    write: async (path, bytes) => void files.set(path, bytes),
    read: async (path) => files.get(path) ?? null,
  };
}

export async function loopbackEgress() {
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  onTestFinished(() => egress.close());
  return egress;
}

/** With `PLAYPROOF_CORPUS` set to a folder, each check's evidence is kept there under its test's name. */
async function keepForCorpus(files, report) {
  const folder = process.env.PLAYPROOF_CORPUS;
  if (!folder) return;
  const name = expect.getState().currentTestName!.replace(/\W+/g, "-").toLowerCase().slice(0, 70);
  const evidence = JSON.parse(Buffer.from(await files.read("evidence.json")).toString());
  const expected = { verdict: report.verdict, code: report.findings[0]?.code, reached: report.reached };
  await writeFile(join(folder, `${name}.json.gz`), gzipSync(JSON.stringify({ expected, evidence })));
}

/** A check with the tour, as a user gets it. */
export function checkWhole(game, options = {}) {
  return check(game, { tours: true, ...options });
}

/** Checks a page, a set of pages, or a site that is already being served. The tour would triple the time of a test that is not about it. */
export async function check(game, options = {}) {
  const served = game.url ? game : await site(typeof game === "string" ? { "/": game } : game);
  const files = memoryFiles();
  const events: any[] = [];
  const report = await runCheck({
    browser: shared.browser,
    url: served.url,
    egress: await loopbackEgress(),
    files,
    tours: false,
    onEvent: (event) => events.push(event),
    ...options,
  });
  await keepForCorpus(files, report);
  const outcome = [
    report.verdict,
    ...report.findings.slice(0, report.verdict === "playable" ? 0 : 1).map(({ code }) => code),
  ].join(" ");
  return { report, outcome, files, events, site: served, inputs: report.controls.map(({ input }) => input) };
}

export async function replay({ url }, saved, options = {}) {
  const egress = await loopbackEgress();
  return replayRun({ browser: shared.browser, url, egress, files: memoryFiles(), saved, ...options });
}

export async function expectBroken(game, code) {
  const { outcome, report } = await check(game);
  expect(outcome).toBe(`broken ${code}`);
  expect(report.findings[0].fix).not.toBe("");
  expect(report.scores.overall).toBe(0);
}

export const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>';

/** Setup for the arcade game: it shows its loader until this picture has come. */
export const WAITS_FOR_PICTURE =
  'ready = false; var art = new Image(); art.onload = () => { ready = true; }; art.src = "/art.svg"';
