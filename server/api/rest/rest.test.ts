import { validate } from "@readme/openapi-parser";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { apiKeys } from "@/db/schema/grants";
import { gameStates, plannedChecks } from "@/db/schema/monitoring";
import { dump } from "@/e2e/access/world";
import { apiFor, DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { restAs, restClient } from "@/e2e/support/rest";
import { finishedRun, GAME_URL, recordsSaying, report, runningRun } from "@/e2e/support/runs";
import { smallZip } from "@/e2e/support/zips";
import { attemptKey } from "@/server/services/evidence/locations";
import { completeRun } from "@/server/services/runs/end-run";
import { recordEvents } from "@/server/services/runs/record-events";
import { inScope } from "@/server/services/scope";
import { handleBadge, handleSharedPicture } from "../handlers/public";
import { openApiDocument } from "./openapi";

test("the OpenAPI document is valid, and states the rules that requests are held to", async () => {
  const document = JSON.parse(JSON.stringify(openApiDocument("https://playproof.example")));
  const create = structuredClone(document.paths["/games"].post);
  expect(await validate(document)).toMatchObject({ valid: true });
  expect(create.security).toEqual([{ key: ["games:write"] }]);
  expect(create.requestBody.content["application/json"].schema).toMatchObject({
    required: ["url"],
    additionalProperties: false,
    properties: { loadLimitSeconds: { minimum: 5, maximum: 300 } },
  });
});

// No worker runs in this suite: addresses are stored or refused, and never opened.
describe.each(DATABASES)("the REST API and public links, on %s", (database) => {
  const platform = platformOn(database);

  test("a key is hashed, expires, and is told when to come back once over its rate", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const { id, key } = await api.keys.create({
      workspace,
      name: "CI",
      scopes: ["games:write"],
      expiresInDays: 1,
    });
    const rest = restClient(platform, key);
    expect(key).toMatch(/^ppk_[\da-f]{48}$/);
    expect((await rest("GET /games")).status).toBe(200);
    expect((await api.keys.list({ workspace })).keys).toMatchObject([
      { prefix: key.slice(0, 10), lastUsedAt: expect.any(String) },
    ]);
    expect((await dump(member)).join()).not.toContain(key.slice(10));

    while (await platform.limits.apiByKey.take(id));
    const limited = await rest("GET /games");
    expect([limited.status, limited.body.error.code]).toEqual([429, "TOO_MANY_REQUESTS"]);
    expect(Number(limited.headers.get("retry-after"))).toSatisfy(
      (seconds: number) => seconds >= 1 && seconds <= 60,
    );
    expect((await (await restAs(member))("GET /games")).status).toBe(200);

    await inScope(scope, (tx) => tx.update(apiKeys).set({ expiresAt: sql`now()` }));
    expect((await rest("GET /games")).status).toBe(401);
  });

  test("every refusal has one shape, and names its cause", async () => {
    const rest = await restAs(await newMember(platform));
    const cases: [string, unknown, number, string][] = [
      ["GET /nothing", undefined, 404, "no such path"],
      ["PUT /games", {}, 405, "GET, POST"],
      ["GET /games/7", undefined, 400, "gameId: That is not an id"],
      ["GET /games?limit=101", undefined, 400, "from 1 to 100"],
      ["GET /games?serach=x", undefined, 400, "serach"],
      ["GET /games?search=%00", undefined, 400, "cannot be shown"],
      ["GET /runs?cursor=x", undefined, 400, "cursor"],
      ["POST /games", "{", 400, "must be JSON"],
      ["POST /games", { url: GAME_URL, devices: [] }, 400, "devices: Choose at least one"],
      ["POST /games", { url: GAME_URL, locale: "japanese" }, 400, "ja-JP"],
      ["POST /runs", {}, 400, "exactly one of"],
      ["POST /builds?name=Hop", Buffer.from("text"), 400, "not a zip"],
      ["POST /builds", await smallZip(), 400, "Name the game"],
    ];
    for (const [route, body, status, words] of cases) {
      const error = { code: expect.stringMatching(/^[A-Z_]+$/), message: expect.stringContaining(words) };
      expect(await rest(route, body), route).toMatchObject({ status, body: { error } });
    }
    expect((await rest("GET /games")).body).toEqual({ items: [], nextCursor: null });
  });

  test("a cursor misses no game while the script deletes those it has seen", async () => {
    const member = await newMember(platform);
    const rest = await restAs(member);
    const urls = Array.from({ length: 7 }, (_, index) => `${GAME_URL}${index}`);
    await member.api.catalogue.import({ workspace: member.workspace, list: { text: urls.join("\n") } });
    const seen: string[] = [];
    for (let cursor = ""; cursor !== null; ) {
      const { body } = await rest(`GET /games?limit=3&cursor=${cursor}`);
      for (const { id, target } of body.items) {
        seen.push(target);
        expect((await rest(`DELETE /games/${id}`)).status).toBe(204);
      }
      cursor = body.nextCursor;
    }
    expect(seen.sort()).toEqual(urls);
  });

  test("an idempotency key makes one run of many tries, and forgets a refusal", async () => {
    const rest = await restAs(await newMember(platform));
    const start = (body: object) => rest("POST /runs", body, { "idempotency-key": "deploy-1" });
    expect((await start({ url: "not a url" })).status).toBe(400);
    const tries = await Promise.all([1, 2, 3].map(() => start({ url: GAME_URL })));
    for (const { status, headers } of tries) expect(status === 201 || headers.has("retry-after")).toBe(true);
    const again = await start({ url: GAME_URL });
    expect(again.headers.get("idempotent-replayed")).toBe("true");
    expect((await rest("GET /runs")).body.items).toEqual(again.body.runs);
    expect((await start({ url: `${GAME_URL}2` })).body.error.message).toContain("different request");

    const upload = async (text: string) =>
      rest("POST /builds?name=Hop", await smallZip(text), { "idempotency-key": "zip" });
    expect([(await upload("one")).status, (await upload("two")).status]).toEqual([201, 409]);
  });

  test("a run's settings leave its game alone, and it plays the build that it names", async () => {
    const rest = await restAs(await newMember(platform));
    const first = (await rest("POST /builds?name=Hop", await smallZip("one"))).body;
    const second = (await rest("POST /builds?name=hop", await smallZip("two"))).body;
    const { body } = await rest("POST /runs", { buildId: first.id, devices: ["mobile", "desktop"] });
    expect(body.runs).toMatchObject(
      ["desktop", "mobile"].map((device) => ({ device, buildId: first.id, trigger: "api" })),
    );
    expect((await rest(`GET /games/${first.gameId}`)).body).toMatchObject({
      buildId: second.id,
      devices: ["desktop"],
    });
  });

  test("a wait for events ends with the next one, or with the run", async () => {
    const member = await newMember(platform);
    const [rest, run] = [await restAs(member), await runningRun(member)];
    const next = (afterSeq: number) => rest(`GET /runs/${run.id}/events?afterSeq=${afterSeq}&wait=30`);
    const [progress] = await Promise.all([
      next(1),
      recordEvents(member.scope, run, recordsSaying("Pressed")),
    ]);
    expect(progress.body).toMatchObject({ status: "running", events: [{ seq: 2, message: "Pressed" }] });
    const [end] = await Promise.all([next(2), completeRun(member.scope, run, report("broken"))]);
    expect(end.body.status).toBe("completed");
    expect((await rest(`GET /runs/${run.id}`)).body.report).toEqual(report("broken"));
  });

  test("a share link shows one report and its pictures, until it is revoked", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const run = await runningRun(member);
    await expect(api.shares.create({ workspace, runId: run.id })).rejects.toThrow("with a report");
    const log = [{ elapsedMs: 1, source: "console", level: "info", text: "hunter2" } as const];
    await completeRun(scope, run, { ...report("playable"), log });
    for (const path of ["frames/1.webp", "evidence.json"])
      await platform.store.write(`${attemptKey(run)}/${path}`, Buffer.from("x"));
    const { id: shareId, link } = await api.shares.create({ workspace, runId: run.id });
    const token = link.split("/").at(-1)!;
    const visitor = await apiFor(platform);
    const shared = await visitor.shares.read({ token });
    const get = async (path: string) =>
      (await handleSharedPicture(new Request(`http://localhost${shared.evidenceUrl}/${path}`), platform))
        .status;

    expect(shared).toMatchObject({ gameName: "Space hop", report: { verdict: "playable" } });
    expect(JSON.stringify(shared)).not.toMatch(new RegExp(`hunter2|${scope.workspaceId}|games.example`));
    expect([await get("frames/1.webp"), await get("evidence.json")]).toEqual([200, 404]);
    await api.shares.revoke({ workspace, shareId });
    await expect(visitor.shares.read({ token })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect(await get("frames/1.webp")).toBe(404);
  });

  test("a badge shows the game's status, and a game not checked for a week, or on time, as stale", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const input = { workspace, gameId: (await finishedRun(member, "playable")).gameId };
    expect(await api.badges.url(input)).toBeNull();
    await api.badges.create(input);
    const url = (await api.badges.url(input))!;
    const show = async () => (await handleBadge(new Request(url), platform)).text();
    expect(await show()).toContain("playproof: playable");
    await inScope(scope, (tx) => tx.update(gameStates).set({ runStartedAt: sql`now() - interval '8 days'` }));
    expect(await show()).toContain("playproof: stale");
    await api.schedules.create({ workspace, settings: { name: "Hourly", cadence: { everyMinutes: 60 } } });
    expect(await show()).toContain("playproof: playable");
    await inScope(scope, (tx) => tx.update(plannedChecks).set({ staleAt: sql`now() - interval '1 minute'` }));
    expect(await show()).toContain("playproof: stale");
    await api.badges.revoke(input);
    expect(await show()).toContain("NOT_FOUND");
  });
});
