import { describe, expect, test } from "vitest";
import { replays } from "@/db/schema/runs";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, portalOf } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { report } from "@/e2e/support/runs";
import { smallZip } from "@/e2e/support/zips";
import { addFaults } from "../deliveries/add-faults";
import { claimReplay } from "../replays/claim-replay";
import { completeReplay } from "../replays/end-replay";
import { chooseReferences } from "../runs/choose-references";
import { claimRun } from "../runs/claim-run";
import { inScope } from "../scope";
import { stepsOfRun } from "../templates/template-of-run";
import { zipKey } from "./locations";
import { previousBuildOf } from "./previous-build";

describe.each(DATABASES)("on %s", (database) => {
  const platform = platformOn(database);

  async function setUp() {
    const portal = portalOf(await newMember(platform));
    const rest = await restAs(portal, ["builds:write", "runs:write"]);
    let count = 0;
    async function upload(query: string) {
      const game = query.includes("gameId") ? "" : "name=Hop&existing=use&";
      const { status, body } = await rest(`POST /builds?${game}${query}`, await smallZip(`${++count}`));
      expect(status, JSON.stringify(body)).toBe(201);
      return body;
    }
    const start = async (buildId: string, settings = {}) =>
      (await rest("POST /runs", { buildId, ...settings })).body.runs[0].id;
    async function ship(query: string, ending: Parameters<typeof portal.end>[1], settings = {}) {
      const build = await upload(query);
      return { ...build, run: await portal.end(await start(build.id, settings), ending) };
    }
    const baselineOf = async (runId: string) =>
      (await chooseReferences(portal.scope, (await claimRun(portal.scope, runId))!)).baseline?.id;
    const game = (gameId: string) => portal.api.games.get({ ...portal, gameId });
    return Object.assign(portal, { rest, upload, start, ship, baselineOf, game });
  }

  test("a candidate, broken or not, moves no build, status, baseline, figure or incident", async () => {
    const studio = await setUp();
    const main = await studio.ship("branch=main&commit=AAAAAAA", "playable");
    await studio.schedule();
    await studio.addChannel();
    await studio.ship("branch=feature", failing("crashed"));
    await studio.ship("branch=main&candidate=true", failing("crashed"));
    const working = await studio.ship("branch=other", "playable", { conditions: ["adblock"] });
    expect(await studio.queued()).toMatchObject([
      { condition: "adblock", candidate: true, revision: { branch: "other" } },
    ]);
    await studio.play("broken");

    expect(await studio.game(main.gameId)).toMatchObject({
      buildId: main.id,
      status: "playable",
      history: [{ revision: { commit: "aaaaaaa" } }],
    });
    expect([await studio.incidents(), await studio.heard()]).toEqual([[], []]);
    expect((await studio.api.runs.list({ ...studio, counted: true })).runs).toHaveLength(1);
    await expect(studio.api.runs.pin({ ...studio, runId: working.run.id, pinned: true })).rejects.toThrow(
      "candidate",
    );
    expect(await studio.baselineOf(await studio.start(working.id))).toBe(main.run.id);
    expect(await studio.baselineOf(await studio.start((await studio.upload("branch=main")).id))).toBe(
      main.run.id,
    );
  });

  test("the game's own main branch goes before the repository's, and that before the usual names", async () => {
    const studio = await setUp();
    const isCandidate = async (query: string) => (await studio.upload(query)).candidate;
    const queries = [
      "label=by-hand",
      "branch=master",
      "branch=refs/heads/trunk&defaultBranch=trunk",
      "branch=main&defaultBranch=trunk",
      "branch=release",
    ];
    const answers = [];
    for (const query of queries) answers.push(await isCandidate(query));
    expect(answers).toEqual([false, false, false, true, true]);
    const { gameId } = await studio.upload("");
    await studio.api.games.update({ ...studio, gameId, settings: { mainBranch: "release" } });
    expect([
      await isCandidate("branch=release&defaultBranch=main"),
      await isCandidate("branch=main&defaultBranch=main"),
    ]).toEqual([false, true]);
  });

  test("a game that has only candidates is not checked or overdue, until one is made current", async () => {
    const studio = await setUp();
    const first = await studio.ship("branch=add-ci", "playable");
    await studio.schedule();
    await studio.pass(600);
    expect([await studio.queued(), (await studio.game(first.gameId)).status]).toEqual([[], "unchecked"]);
    await expect(studio.api.runs.start({ ...studio, gameId: first.gameId })).rejects.toThrow(
      "only candidates",
    );
    expect((await studio.rest(`POST /builds/${first.id}/current`, {})).status).toBe(200);
    await studio.play("playable");
    expect(await studio.game(first.gameId)).toMatchObject({ buildId: first.id, status: "playable" });
  });

  test("after a way back, the older build is its own baseline and that of candidates", async () => {
    const studio = await setUp();
    const [older] = [
      await studio.ship("branch=main", "playable"),
      await studio.ship("branch=main", "playable"),
    ];
    const { runId } = await studio.api.builds.makeCurrent({ ...studio, buildId: older.id });
    expect(await studio.baselineOf(runId)).toBe(older.run.id);
    expect(await studio.baselineOf(await studio.start((await studio.upload("branch=fix")).id))).toBe(
      older.run.id,
    );
  });

  test("candidates push out no zip of main's, an old build keeps its row, and a returning player comes from main", async () => {
    const studio = await setUp();
    const main = await studio.upload("branch=main");
    const candidates = [];
    for (let count = 0; count < 12; count++) candidates.push(await studio.upload("branch=busy"));
    const isKept = async ({ id }) => (await platform.store.read(zipKey({ ...studio.scope, id }))) !== null;
    expect(await Promise.all([main, ...candidates.slice(0, 3)].map(isKept))).toEqual([
      true,
      false,
      false,
      true,
    ]);
    expect((await studio.api.builds.list({ ...studio, gameId: main.gameId })).items).toHaveLength(13);
    expect((await studio.rest("POST /runs", { buildId: candidates[0].id })).body.error.message).toContain(
      "no longer kept",
    );
    const returning = { gameId: main.gameId, buildId: candidates[11].id, condition: "returning" };
    expect(await previousBuildOf(studio.scope, returning as any)).toBe(main.id);
  });

  test("a zip is a candidate against a game with an address, and is not that address", async () => {
    const studio = await setUp();
    const [live] = await studio.addGames(1, { name: "Hop", portal: "youtube" });
    const baseline = await studio.check(live!, "playable");
    const build = await studio.upload("branch=main");
    expect(build).toMatchObject({ gameId: live!.id, candidate: true });
    const runId = await studio.start(build.id);
    expect(await studio.queued()).toMatchObject([{ target: `upload:${live!.id}`, buildId: build.id }]);
    expect(await studio.baselineOf(runId)).toBe(baseline.id);
    await studio.end(runId, "broken");
    expect(await studio.game(live!.id)).toMatchObject({
      target: live!.target,
      buildId: null,
      status: "playable",
    });
    await expect(studio.api.builds.makeCurrent({ ...studio, buildId: build.id })).rejects.toThrow(
      "at its address",
    );
  });

  test("a fault is traced back past a build that passed, once, and the alert names the builds", async () => {
    const studio = await setUp();
    const builds = [];
    for (const commit of ["1111", "2222", "3333"])
      builds.push(await studio.ship(`branch=main&commit=${commit}`, "playable"));
    await studio.ship("branch=aside", "playable");
    await studio.schedule();
    await studio.addChannel();
    const { run } = await studio.ship("branch=main&commit=4444", failing("crashed"));
    await studio.play(failing("crashed"));

    const steps = () => inScope(studio.scope, (tx) => tx.select().from(replays).orderBy(replays.createdAt));
    const trace = async () => (await studio.api.runs.get({ ...studio, runId: run.id })).trace;
    for (const outcome of ["same", "different"] as const) {
      expect((await trace())!.isSearching).toBe(true);
      const { replay } = (await claimReplay(studio.scope, (await steps()).at(-1)!.id))!;
      await completeReplay(studio.scope, replay, {
        outcome,
        summary: "",
        original: null,
        replayed: null,
        clip: null,
      });
    }
    expect((await steps()).map(({ buildId }) => buildId)).toEqual([builds[2].id, builds[1].id]);
    expect(await trace()).toMatchObject({
      first: { commit: "3333" },
      lastGood: { commit: "2222" },
      isSearching: false,
    });
    const notice = await addFaults(studio.scope, (await studio.outbox())[0]!.notice);
    expect(notice.games[0]!.revision).toMatchObject({ branch: "main", commit: "4444" });
    expect(notice.lines.join("\n")).toMatch(/Build: .*4444[\s\S]*first build that fails is .*3333/);
  });

  test("a changed picture waits on a candidate alone, and an approval holds for its commit", async () => {
    const studio = await setUp();
    const changed = {
      ...failing("visual-change", ["Play: 9%"], "playable"),
      comparison: { changes: [], pictures: [{} as any] },
    };
    const gate = { approve_pictures: true };
    const statusOf = async (query: string) => {
      const build = await studio.ship(query, changed, { gate });
      return { ...build, status: (await studio.rest(`GET /runs/${build.run.id}`)).body.report.gate?.status };
    };
    expect((await statusOf("branch=main")).status).toBeUndefined();
    const first = await statusOf("branch=red&commit=abcd");
    await studio.api.builds.approve({ ...studio, buildId: first.id });
    const later = [await statusOf("branch=red&commit=abcd"), await statusOf("branch=red&commit=dcba")];
    expect([first, ...later].map(({ status }) => status)).toEqual(["waiting", "passed", "waiting"]);
  });

  test("a request's gate adds to the game's, and null lifts a budget", async () => {
    const studio = await setUp();
    const { gameId } = await studio.upload("branch=main");
    await studio.api.games.update({
      ...studio,
      gameId,
      settings: { gate: { bytes: "100 B", memory: "1 MB" } },
    });
    await studio.ship("branch=big", report("playable"), { gate: { memory: null, fail_on: "degraded" } });
    const [build] = (await studio.api.builds.list({ ...studio, gameId })).items;
    expect(build!.gate).toMatchObject({ status: "failed", unmet: [{ name: "bytes" }] });
    const { report: stored } = await studio.api.runs.get({ ...studio, runId: build!.runs[0]!.id });
    expect(stored!.gate!.rules.map(({ name }) => name)).toEqual(["fail_on", "bytes"]);
  });

  test("a template that comes with a request gets only its own values, keeps them sealed, and reads no credentials", async () => {
    const studio = await setUp();
    const build = await studio.upload("branch=main");
    const source = `steps:\n  - set_value: { label: Password, value: "\${PASS}" }\n  - play`;
    const [project] = await studio.api.projects.list(studio);
    await studio.api.variables.set({
      ...studio,
      owner: { projectId: project!.id },
      name: "PASS",
      value: "stored-s3cret",
      secret: true,
    });
    expect(
      (await studio.rest("POST /runs", { buildId: build.id, template: { source } })).body.error.message,
    ).toContain("needs a value for PASS");

    const template = { source, values: { PASS: "given-s3cret" }, secret: ["PASS"] };
    const runId = await studio.start(build.id, { template, conditions: ["adblock"] });
    await studio.end(runId, "playable");
    const [further] = await studio.queued();
    expect((await stepsOfRun(studio.scope, further!)).variables).toEqual({
      values: template.values,
      secret: ["PASS"],
    });
    expect(JSON.stringify([further, await studio.api.runs.get({ ...studio, runId })])).not.toContain(
      "s3cret",
    );

    const [live] = await studio.addGames(1);
    const credentials = { headers: [], cookies: [{ name: "pass", value: "s3cret" }], basicAuth: null };
    await studio.api.games.setCredentials({ ...studio, gameId: live!.id, credentials });
    expect((await studio.rest("POST /runs", { gameId: live!.id, template })).status).toBe(403);
  });

  test("a workspace's portal gives its games their conditions, follows an edit, and cannot be deleted from under them", async () => {
    const studio = await setUp();
    const { id: portalId } = await studio.api.portals.save({
      ...studio,
      source: "name: Arcade\nconditions: adblock",
    });
    const [game] = await studio.addGames(1);
    await studio.api.catalogue.setConditions({
      ...studio,
      gameIds: [game!.id],
      portal: "arcade",
      conditions: [],
    });
    await studio.check(game!, "playable", "broken");
    expect(await studio.game(game!.id)).toMatchObject({ portal: "Arcade", status: "broken" });
    await studio.api.portals.save({ ...studio, portalId, source: "name: Night arcade" });
    expect(await studio.game(game!.id)).toMatchObject({ portal: "Night arcade", status: "playable" });
    await expect(studio.api.portals.delete({ ...studio, portalId })).rejects.toThrow("1 game");
    await expect(studio.api.portals.save({ ...studio, source: "name: Itch.io" })).rejects.toThrow("already");
    await expect(
      studio.api.games.update({ ...studio, gameId: game!.id, settings: { portal: "Other" } }),
    ).rejects.toThrow("Night arcade");
  });
});
