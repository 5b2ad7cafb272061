import { describe, expect, test } from "vitest";
import type { Depth, Report, Verdict } from "@/core/evidence/report";
import { DAY } from "@/core/values/time";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { report } from "@/e2e/support/runs";
import { pruneRuns } from "../retention/prune-runs";
import { chooseReferences } from "./choose-references";
import { claimRun } from "./claim-run";
import { completeRun } from "./end-run";
import { startRun } from "./start-run";

const TOURED = {
  reached: ["play"],
  coverage: { gameSeconds: 9, places: 1, code: null },
} satisfies Partial<Report>;
const PASS: Report = { ...report("playable"), ...TOURED };
const inTour = (code: string, verdict?: Verdict): Report => {
  const failed = failing(code, [], verdict);
  return { ...failed, ...TOURED, findings: [{ ...failed.findings[0]!, steps: ["Press P"] }] };
};
const STUCK = inTour("cannot-resume");
const retried = (status): Report => ({
  ...PASS,
  earlierFaults: [{ code: "cannot-resume", message: "", status }],
});

describe.each(DATABASES)("depth, on %s", (database) => {
  const platform = platformOn(database);

  async function setUp(settings = {}, isWatched = true) {
    const portal = portalOf(await newMember(platform));
    const { scope, api, workspace } = portal;
    const game = (await portal.addGames(1, settings))[0]!;
    if (isWatched) await portal.schedule({ cadence: MONTHS_AWAY });
    const start = async (depth?: Depth) => (await startRun(scope, game.id, "manual", { depth })).runId;
    return Object.assign(portal, {
      game,
      start,
      /** A run, and any that confirm it. */
      async at(depth: Depth, ending: Report | Verdict) {
        const runId = await start(depth);
        await portal.play(ending);
        return runId;
      },
      state: async () => [
        (await api.games.get({ workspace, gameId: game.id })).status,
        (await portal.incidents()).filter(({ closedAt }) => !closedAt).length,
      ],
      waiting: async () => (await portal.queued()).map((run) => `${run.depth} ${run.budgetSeconds}`).sort(),
      async references(depth: Depth) {
        const run = (await claimRun(scope, await start(depth)))!;
        const { baseline, previous, latest } = await chooseReferences(scope, run);
        return [baseline?.id, previous?.id, latest?.id];
      },
    });
  }

  test("a schedule's choice goes before the game's, and turns of different depths skip only their own kind", async () => {
    const portal = await setUp({ depth: "quick", budgetSeconds: 60 }, false);
    await portal.schedule();
    await portal.schedule({ name: "Night", depth: "deep", budgetSeconds: 300 });
    await portal.pass(61);
    await portal.pass(61);
    expect(await portal.waiting()).toEqual(["deep 300", "quick 60"]);
    await portal.end((await portal.queued()).find(({ depth }) => depth === "quick")!.id, "playable");
    await portal.pass(61);
    expect(await portal.waiting()).toEqual(["deep 300", "quick 60"]);
  });

  test("a deep run's conditions are standard, and its failure is confirmed by a deep run", async () => {
    const portal = await setUp({ depth: "quick", conditions: ["adblock"] });
    await portal.end(await portal.start("deep"), PASS);
    expect(await portal.queued()).toMatchObject([{ condition: "adblock", depth: "standard" }]);
    await portal.play(PASS);
    await portal.end(await portal.start("deep"), STUCK);
    expect(await portal.queued()).toMatchObject([{ trigger: "confirmation", depth: "deep" }]);
  });

  test("a quick pass ends neither the incident nor the status of a fault that comes later in play", async () => {
    const portal = await setUp();
    await portal.at("standard", STUCK);
    await portal.at("quick", "playable");
    await portal.at("quick", "inconclusive");
    await portal.at("quick", "playable");
    expect(await portal.state()).toEqual(["broken", 1]);
    await portal.at("standard", PASS);
    expect(await portal.state()).toEqual(["playable", 0]);
  });

  test("a game with no schedule keeps such a status too", async () => {
    const portal = await setUp({}, false);
    await portal.at("standard", inTour("page-scrolls", "degraded"));
    await portal.at("quick", "playable");
    expect(await portal.state()).toEqual(["degraded", 0]);
  });

  test("a quick pass ends an incident about a game that never got into play", async () => {
    const portal = await setUp();
    await portal.at("deep", { ...failing("cannot-start"), reached: ["menu"] });
    await portal.at("quick", "playable");
    expect(await portal.state()).toEqual(["playable", 0]);
  });

  test("a standard pass ends a deep run's incident only if it played the fault again and found it fixed", async () => {
    const portal = await setUp();
    await portal.at("deep", STUCK);
    await portal.at("standard", retried("not-reached"));
    expect(await portal.state()).toEqual(["broken", 1]);
    await portal.at("standard", retried("fixed"));
    expect(await portal.state()).toEqual(["playable", 0]);
  });

  test.each([
    ["a fault counts, though a quick run passed meanwhile", "playable", STUCK],
    ["a pass does not undo what a quick run found meanwhile", failing("unreachable"), PASS],
  ] as const)("of a long deep run, %s", async (_, meanwhile, ending) => {
    const portal = await setUp({}, false);
    const deep = (await claimRun(portal.scope, await portal.start("deep")))!;
    await portal.at("quick", meanwhile);
    await completeRun(portal.scope, deep, ending);
    expect(await portal.state()).toEqual(["broken", 0]);
  });

  test("a quick run is a baseline only for quick runs, the last tour may be broken, and retention keeps all three", async () => {
    const portal = await setUp({}, false);
    const passed = await portal.at("standard", PASS);
    const stuck = await portal.at("deep", STUCK);
    const quick = await portal.at("quick", "playable");
    await portal.at("standard", failing("unreachable"));
    const { api, workspace, scope } = portal;
    await api.workspaces.setRetention({ workspace, days: 30 });
    await pruneRuns(scope, Date.now() + 40 * DAY);
    for (const runId of [passed, stuck, quick])
      expect((await api.runs.get({ workspace, runId })).prunedAt).toBeNull();
    expect(await portal.references("deep")).toEqual([passed, passed, stuck]);
    expect(await portal.references("quick")).toEqual([quick, quick, undefined]);
  });

  test("the API sets depth and expressions for a game, a schedule and one check", async () => {
    const portal = await setUp({}, false);
    const rest = await restAs(portal);
    const path = `/games/${portal.game.id}`;
    const changed = await rest(`PATCH ${path}`, { depth: "quick", inputSchema: { always: "hp >= 0" } });
    expect(changed.body).toMatchObject({
      depth: "quick",
      inputSchema: { controls: [], always: ["hp >= 0"] },
    });
    const started = await rest("POST /runs", { gameId: portal.game.id, depth: "deep", budgetSeconds: 30 });
    expect(started.body.runs).toMatchObject([{ depth: "deep", budgetSeconds: 30 }]);
    expect((await rest(`GET ${path}`)).body).toMatchObject({ depth: "quick", budgetSeconds: 120 });
    const made = await rest("POST /schedules", { name: "Night", cadence: MONTHS_AWAY, depth: "deep" });
    expect(made.body).toMatchObject({ depth: "deep", budgetSeconds: null });
    for (const bad of [{ budgetSeconds: 1801 }, { depth: "deeper" }, { inputSchema: { progress: ["a +"] } }])
      expect((await rest(`PATCH ${path}`, bad)).status).toBe(400);
  });
});
