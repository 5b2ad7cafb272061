import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Verdict } from "@/core/evidence/report";
import { newMember, platformOn } from "@/e2e/support/platform";
import { freePort, listenOnLoopback } from "@/e2e/support/ports";
import { GAME_URL, recordsSaying, report } from "@/e2e/support/runs";
import { handleRest } from "@/server/api/rest/handle-rest";
import { openTarget } from "@/server/jobs/open-target";
import { listBuilds } from "@/server/services/builds/list-builds";
import { previousBuildOf } from "@/server/services/builds/previous-build";
import { attemptKey } from "@/server/services/evidence/locations";
import { claimRun } from "@/server/services/runs/claim-run";
import { completeRun } from "@/server/services/runs/end-run";
import { recordEvents } from "@/server/services/runs/record-events";
import { stepsOfRun } from "@/server/services/templates/template-of-run";
import { UsageError } from "../../exit-status";
import { check } from "../check";

// No worker runs here: each test ends the runs itself, and no game's address is opened.
const platform = platformOn("PGlite");

/** The real API behind a loopback server, whose answers `meddle` can take over. */
async function setUp(meddle: (path: string, response: ServerResponse) => unknown = () => false) {
  const member = await newMember(platform);
  const { api, workspace, scope } = member;
  const { key } = await api.keys.create({ workspace, name: "CI", scopes: ["builds:write", "runs:write"] });
  const server = createServer(async (request, response) => {
    const { method, url = "", headers } = request;
    const body = method === "GET" ? undefined : await buffer(request);
    const answer = await handleRest(
      new Request(`http://localhost${url}`, { method, headers, body } as RequestInit),
      platform,
    );
    if (!meddle(url, response))
      response
        .writeHead(answer.status, Object.fromEntries(answer.headers))
        .end(Buffer.from(await answer.arrayBuffer()));
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const folder = mkdtempSync(join(tmpdir(), "playproof-test-"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    });
  }
  onTestFinished(() => {
    vi.restoreAllMocks();
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });

  const runs = async () => (await api.runs.list({ workspace })).runs;
  return {
    ...member,
    folder,
    build(name: string, files: Record<string, string> = {}) {
      mkdirSync(join(folder, name));
      for (const [file, text] of Object.entries({ "index.html": name, ...files }))
        writeFileSync(join(folder, name, file), text);
      return join(folder, name);
    },
    upload: async (query: string, zip: Uint8Array) =>
      fetch(`${origin}/api/v1/builds?${query}`, {
        method: "POST",
        headers: { authorization: `Bearer ${key}` },
        body: Buffer.from(zip),
      }),
    output,
    runs,
    check: (targets: string[], flags = {}) =>
      check(targets, { server: origin, key, json: true, concurrency: 1, ...flags }),
    async play(verdict: Verdict) {
      const id = await vi.waitFor(
        async () => (await runs()).findLast(({ status }) => status === "queued")!.id,
        30_000,
      );
      const run = (await claimRun(scope, id))!;
      await recordEvents(scope, run, recordsSaying("Pressed Space"));
      await platform.store.write(`${attemptKey(run)}/report.json`, Buffer.from("{}"));
      await platform.store.write(`${attemptKey(run)}/frames/1.webp`, Buffer.from(run.id));
      await completeRun(scope, run, report(verdict));
      return run;
    },
  };
}

test("another game's build is refused under a name that was only guessed", async () => {
  const { build, check, play, output, api, workspace } = await setUp();
  const titled = (name: string, title: string) => build(name, { "index.html": `<title>${title}</title>` });
  await Promise.all([check([titled("dist", "Space Hop 1.0")]), play("playable")]);
  await Promise.all([check([titled("build", "Space Hop 1.1")]), play("playable")]);
  expect(output.stderr).toMatch(/dist is the new game ".*build is now the current build of "/s);
  const [game] = await api.games.list({ workspace });

  const tiles = titled("out", "Tiles");
  await expect(check([tiles])).rejects.toThrow(/may be another game.*"Tiles".*"Space Hop 1.1".*--game/);
  expect(await api.games.list({ workspace })).toMatchObject([{ buildId: game!.buildId }]);
  const [, run] = await Promise.all([check([tiles], { game: game!.name }), play("playable")]);
  expect(run.gameId).toBe(game!.id);
});

test("a folder is uploaded without its secrets, and the verdict is the exit status", async () => {
  const { folder, check, play, output, scope, api, workspace } = await setUp();
  const dist = join(folder, "space-hop/dist");
  mkdirSync(dist, { recursive: true });
  for (const name of ["index.html", ".env", "../outside.txt"])
    writeFileSync(join(dist, name), `text of ${name}`);
  symlinkSync(join(dist, "../outside.txt"), join(dist, "link.txt"));
  symlinkSync(join(dist, ".env"), join(dist, "env.txt"));
  const junit = join(folder, "results.xml");
  const [status, run] = await Promise.all([check([dist], { junit }), play("broken")]);

  expect(status).toBe(1);
  expect(JSON.parse(output.stdout)).toEqual({
    ...report("broken"),
    target: dist,
    revision: { label: "dist", branch: null, commit: null },
  });
  expect(output.stderr).toMatch(new RegExp(`/${workspace}/runs/${run.id}[^]*Pressed Space`));
  expect(readFileSync(junit, "utf8")).toContain('failures="1"');
  expect((await api.games.get({ workspace, gameId: run.gameId })).name).toBe("space-hop");
  const zip = Buffer.from(
    (await platform.store.read(`${scope.workspaceId}/builds/${run.buildId}/build.zip`))!,
  );
  expect(zip.toString("latin1")).not.toMatch(/env|link\.txt/);
  const opened = await openTarget(scope, run);
  onTestFinished(opened.close);
  expect(await (await fetch(opened.url)).text()).toBe("text of index.html");
});

test("a lost answer, a 502 and a 429 are tried again, and start no second run", async () => {
  const faults = [
    (response: ServerResponse) => response.destroy(),
    (response: ServerResponse) => response.writeHead(502).end("<html>"),
    (response: ServerResponse) => response.writeHead(429, { "retry-after": "1" }).end(),
  ];
  const { check, play, runs } = await setUp((_path, response) => faults.shift()?.(response));
  const [status] = await Promise.all([check([GAME_URL]), play("degraded")]);
  expect([status, faults.length, (await runs()).length]).toEqual([0, 0, 1]);
});

test("a server that is away, is not Playproof, or gives no verdict in time exits 3", async () => {
  let page = true;
  const { check, output, runs, folder } = await setUp(
    (_path, response) => page && response.end("<html>Sign in"),
  );
  const junit = join(folder, "results.xml");
  expect(await check([GAME_URL], { server: `http://127.0.0.1:${await freePort()}`, junit })).toBe(3);
  expect(readFileSync(junit, "utf8")).toContain('failures="0" errors="1"');
  expect(await check([GAME_URL])).toBe(3);
  page = false;
  expect(await check([GAME_URL], { wait: 3 })).toBe(3);
  expect((await runs())[0]?.status).toBe("cancelled");
  const reasons = output.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).findings[0].message);
  expect(reasons).toEqual(
    [/ECONNREFUSED/, /Check --server/, /within 3 s/].map((words) => expect.stringMatching(words)),
  );
});

test("a mistake is bad usage, and leaves no run waiting", async () => {
  const { check, runs, folder } = await setUp();
  const mistakes: [string[], object, string][] = [
    [[GAME_URL], { key: "ppk_wrong" }, "unknown, revoked or expired"],
    [[GAME_URL], { key: "" }, "PLAYPROOF_API_KEY"],
    [[GAME_URL], { server: "" }, "--server must be"],
    [[GAME_URL], { seed: 1 }, "--seed"],
    [[GAME_URL], { server: undefined }, "--key needs --server"],
    [[GAME_URL], { previous: folder }, "is an address"],
    [[folder], { previous: "./missing.zip" }, "no file or folder at ./missing.zip"],
    [["./missing"], {}, "no file or folder"],
    [[GAME_URL, folder], {}, "no HTML page"],
  ];
  for (const [targets, flags, words] of mistakes) {
    const error = await check(targets, flags).catch((thrown) => thrown);
    expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringContaining(words)]);
  }
  expect((await runs()).map(({ status }) => status)).toEqual(["cancelled"]);
});

test("a host, a portal and conditions go to the server, and the worst of their runs is the verdict", async () => {
  const { folder, check, play, output } = await setUp();
  writeFileSync(join(folder, "index.html"), "A game");
  const checking = check([folder], { host: "static", portal: "itch", condition: ["adblock"] });
  expect(await play("playable")).toMatchObject({ host: "static", portal: "itch" });
  const broken = await play("broken");
  await play("playable");
  await play("playable");

  expect(await checking).toBe(1);
  const { verdict, conditions } = JSON.parse(output.stdout);
  expect([verdict, conditions.length]).toEqual(["broken", 3]);
  expect(conditions.map(({ condition }) => condition).sort()).toEqual(["adblock", "no-storage", "refocus"]);
  expect(conditions).toContainEqual(
    expect.objectContaining({ condition: broken.condition, verdict: "broken" }),
  );
});

test("--previous is what the returning player met, and is never current or checked itself", async () => {
  const { build, upload, check, play, runs, scope, api, workspace } = await setUp();
  const checking = check([build("new")], { previous: build("old") });
  const { gameId, buildId } = await vi
    .waitFor(async () => {
      const [{ id }] = await runs();
      return (await claimRun(scope, id))!;
    }, 30_000)
    .then(async (plain) => {
      await completeRun(scope, plain, report("playable"));
      return plain;
    });
  expect((await api.games.get({ workspace, gameId })).buildId).toBe(buildId);

  // Other pipelines' uploads neither come between the two nor push the old one out while it is needed.
  const zip = (await platform.store.read(`${scope.workspaceId}/builds/${buildId}/build.zip`))!;
  for (let count = 0; count < 11; count++) expect((await upload(`gameId=${gameId}`, zip)).status).toBe(201);
  expect((await listBuilds(scope, gameId, { limit: 20 })).items).toHaveLength(12);
  expect((await upload(`before=${buildId}`, zip)).status).toBe(409);
  expect((await upload(`before=${buildId}&name=Other`, zip)).status).toBe(400);
  expect((await upload(`before=${gameId}`, zip)).status).toBe(404);

  const returning = await play("broken");
  expect([await checking, returning.condition, returning.buildId]).toEqual([1, "returning", buildId]);
  expect(await runs()).toHaveLength(2);
  const opened = await openTarget(scope, {
    ...returning,
    previousBuildId: await previousBuildOf(scope, returning),
  });
  onTestFinished(opened.close);
  const page = async () => (await fetch(opened.url)).text();
  expect([await opened.served!.previous!.whileServed(page), await page()]).toEqual(["old", "new"]);
});

test("a folder's .nojekyll reaches the server's host", async () => {
  const { build, check, play, scope } = await setUp();
  const site = build("site", { ".nojekyll": "", "_a.js": "kept" });
  const [, run] = await Promise.all([check([site], { host: "github-pages" }), play("playable")]);
  const opened = await openTarget(scope, run);
  onTestFinished(opened.close);
  expect(await (await fetch(new URL("_a.js", opened.url))).text()).toBe("kept");
});

test("--depth and --budget go to the server", async () => {
  const { check, play } = await setUp();
  const [, run] = await Promise.all([check([GAME_URL], { depth: "deep", budget: 45 }), play("playable")]);
  expect([run.depth, run.budgetSeconds]).toEqual(["deep", 45]);
  await expect(check([GAME_URL], { budget: 45 })).rejects.toThrow("Add --depth deep");
});

test("--template, its values and --browser go to the server, and --out is left as a local check leaves it", async () => {
  const { build, folder, check, play, scope } = await setUp();
  const [template, out] = [join(folder, "steps.yaml"), join(folder, "run")];
  writeFileSync(template, `steps:\n  - expect_text: Hello \${NICK}\n  - play`);
  const checking = check([build("site")], {
    template,
    var: ["NICK=Ana"],
    browser: ["firefox"],
    out,
    branch: "fix",
  });
  const [plain, firefox] = [await play("playable"), await play("broken")];
  expect(await checking).toBe(1);
  expect([firefox.condition, (await stepsOfRun(scope, firefox)).variables!.values]).toEqual([
    "firefox",
    { NICK: "Ana" },
  ]);
  const saved = (path: string) => readFileSync(join(out, path), "utf8");
  expect([saved("frames/1.webp"), saved("browsers/firefox/frames/1.webp")]).toEqual([plain.id, firefox.id]);
  expect(JSON.parse(saved("report.json"))).toMatchObject({ verdict: "broken", revision: { branch: "fix" } });
  expect(JSON.parse(saved("run.json")).files).toContain("report.html");
});
