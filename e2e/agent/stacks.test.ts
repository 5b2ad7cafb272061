import { transform } from "esbuild";
import { expect, test } from "vitest";
import { HealthLog } from "@/server/agent/page/health-log";
import { mapStacks } from "@/server/agent/page/map-stacks";
import { MAX_FILE_BYTES } from "@/server/agent/page/stacks/fetch-text";
import { openPage, withRun } from "@/server/agent/run";
import { arcade } from "../fixtures/arcade";
import { check, loopbackEgress, memoryFiles, shareBrowser, shared, site } from "./harness";

shareBrowser();

const SOURCE = `type Level = { rooms: string[] };
function build(level: Level): number {
  return level.rooms.length;
}
function begin(): void {
  document.title = String(build((window as any).level));
}
setTimeout(begin);`;
const { code, map } = await transform(SOURCE, {
  loader: "ts",
  format: "iife",
  minify: true,
  sourcemap: "external",
  sourcefile: "../src/level.ts",
});
const MAPPED = { file: "src/level.ts", line: 3, function: "build" };
const UNMAPPED = { file: "js/game.js", line: 1 };
const PAGE = '<script src="js/game.js?v=7"></script>';
const INLINE = `//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}`;
const built = (mapFile, address = "game.js.map") => ({
  "/play/": PAGE,
  "/play/js/game.js": `${code}//# sourceMappingURL=${address}`,
  "/play/js/game.js.map": mapFile,
});

/** The mapped stack of the first error that the page at /play/ throws. */
async function stackOf(pages, { secrets = [] as string[], visit = {} } = {}) {
  const url = `${(await site(pages)).url}play/`;
  const options = {
    browser: shared.browser,
    url,
    egress: await loopbackEgress(),
    files: memoryFiles(),
    visit,
  };
  const parameters = { device: "desktop", seed: 1, epochMs: 0, drawsInWorker: false, secrets } as const;
  return withRun(options, parameters, async (run) => {
    const log = new HealthLog();
    const page = await openPage(run, "virtual", log);
    await page.load();
    const { errors } = log.health;
    const played = () => page.play({ inputs: [], frames: 5 }).then(() => errors[0]?.stack);
    await expect.poll(played, { timeout: 30_000 }).toBeDefined();
    await page.tab.close();
    await mapStacks(run.host, errors);
    const once = structuredClone(errors);
    await mapStacks(run.host, errors);
    expect(errors).toEqual(once);
    return errors[0]!.stack!;
  });
}

test.each([
  ["a file beside the script", built(map)],
  ["a comment that holds it", { "/play/": PAGE, "/play/js/game.js": code + INLINE }],
  ["an inline script", { "/play/": `<script>1</script>\n\n<script>${code}${INLINE}\n</script>` }],
  [
    "a header",
    {
      ...built(map),
      "/play/js/game.js": (response) =>
        response.writeHead(200, { "content-type": "text/javascript", sourcemap: "game.js.map" }).end(code),
    },
  ],
])("a stack is mapped by a source map in %s, and has none of our own calls", async (_, pages) => {
  expect(await stackOf(pages)).toMatchObject([MAPPED, { file: "src/level.ts", line: 6 }]);
});

test("a map is asked for with the game's credentials", async () => {
  const guarded = (response, { headers }) =>
    response.end(headers["x-key"] === "open sesame" && headers.cookie === "id=chocolate" ? map : "");
  const visit = { headers: { "x-key": "open sesame" }, cookies: { id: "chocolate" } };
  expect((await stackOf(built(guarded), { visit }))[0]).toEqual(MAPPED);
});

test.each([
  ["missing", undefined],
  ["not JSON", "<!doctype html>"],
  ["not a map", '{"version":3,"sources":7,"mappings":{}}'],
  ["too large", (response) => response.end(map + " ".repeat(MAX_FILE_BYTES))],
])("a map that is %s leaves the frame as it was", async (_, mapFile) => {
  expect((await stackOf(built(mapFile)))[0]).toMatchObject(UNMAPPED);
});

test("a map on another origin is not asked for, even by a redirect", async () => {
  const other = await site({ "/game.js.map": map });
  const location = `${other.url}game.js.map`;
  expect((await stackOf(built(undefined, location)))[0]).toMatchObject(UNMAPPED);
  const redirect = (response) => response.writeHead(302, { location }).end();
  expect((await stackOf(built(redirect)))[0]).toMatchObject(UNMAPPED);
  expect(other.requests).toEqual([]);
});

test("a syntax error has its place", async () => {
  expect(await stackOf({ "/play/": PAGE, "/play/js/game.js": "\n\nlet a = ;" })).toEqual([
    { file: "js/game.js", line: 3, function: null },
  ]);
});

test("an error in a worker has none of our own calls", async () => {
  const worker = "setTimeout(function think() {\n  null.x;\n});";
  expect(await stackOf({ "/play/": '<script>new Worker("ai.js")</script>', "/play/ai.js": worker })).toEqual([
    { file: "ai.js", line: 2, function: "think" },
  ]);
});

test("a WebAssembly frame has the name from its name section", async () => {
  // One function, exported as "f" and named "spawn", which traps.
  const hex =
    "0061736d01000000 010401600000 03020100 07050101660000 0a05010300000b 000f046e616d65010801000573706177 6e";
  const wasm = Buffer.from(hex.replaceAll(" ", ""), "hex");
  const stack = await stackOf({
    "/play/": `<script>WebAssembly.instantiateStreaming(fetch("game.wasm")).then((m) => m.instance.exports.f())</script>`,
    "/play/game.wasm": (response) =>
      response.writeHead(200, { "content-type": "application/wasm" }).end(wasm),
  });
  expect(stack).toEqual([
    { file: "game.wasm", line: null, function: "spawn" },
    { file: "index.html", line: 1, function: null },
  ]);
});

test("a stack is short, and keeps secrets out", async () => {
  const page = `<script>Error.stackTraceLimit = 50;
    function hunter2pass(depth) { return depth ? hunter2pass(depth - 1) : null.x; } hunter2pass(40)</script>`;
  expect(await stackOf({ "/play/": page }, { secrets: ["hunter2pass"] })).toEqual(
    Array(10).fill({ file: "index.html", line: 2, function: "•••" }),
  );
});

test("a crash's finding names the line of the page that threw", async () => {
  const game = arcade({ eachFrame: "if (played > 20) boss.appear()" });
  const line = game.split("\n").findIndex((text) => text.includes("boss")) + 1;
  const { report } = await check(game, { depth: "quick" });
  expect(report.findings[0]).toMatchObject({
    code: "crashed",
    stack: [{ file: "index.html", line, function: "frame" }],
  });
});
