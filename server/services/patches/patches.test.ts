import { describe, expect, test } from "vitest";
import { patchKey } from "@/core/healing/patch";
import { DAY } from "@/core/values/time";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { dismissal, failingAt, LOBBY, patchOf, proposing } from "@/e2e/support/patches";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { attemptKey } from "../evidence/locations";
import { getHealingFigures } from "../healing/healing-figures";
import { healingOfRun } from "../healing/healing-of-run";
import { readMetrics } from "../metrics/read-metrics";
import { claimRun } from "../runs/claim-run";
import { completeRun } from "../runs/end-run";
import { checksOf, queueChecks, startRun } from "../runs/start-run";
import { inScope } from "../scope";
import { readShare, readSharedPicture } from "../shares/read-share";

type Portal = Awaited<ReturnType<typeof lobbyPortal>>;

const STARTED = LOBBY.replace("Play", "Start");
const begin = async ({ scope, game }: Portal) =>
  (await claimRun(scope, (await startRun(scope, game.id)).runId))!;

describe.each(DATABASES)("patches, on %s", (database) => {
  const platform = platformOn(database);

  async function allAtOnce(portal: Portal, ending: ReturnType<typeof proposing>) {
    const { scope, games } = portal;
    const ids = await inScope(scope, (tx) => queueChecks(scope, tx, checksOf(games), "bulk"));
    await Promise.all(ids.map((id) => portal.end(id, ending)));
  }

  test("an adopted patch makes a version that keeps comments, and the run shows as healed", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace, templateId } = portal;
    const run = await portal.check(portal.game, proposing(patchOf("discard", "Go"), patchOf("adopt")));
    expect(await portal.template()).toMatchObject({ version: 2, source: STARTED, author: "Playproof" });
    const [adopted, discarded] = await portal.patches();
    expect(adopted).toMatchObject({ status: "applied", automatic: true, appliedVersion: 2 });
    expect(adopted!.history).toMatchObject([
      { status: "applied", by: "Playproof", reason: "The policy says adopt." },
    ]);
    expect(discarded).toMatchObject({ status: "discarded", proved: false });
    expect((await api.templates.versions({ workspace, templateId })).items[0]!.patches).toEqual([
      { id: adopted!.id, action: "applied", summary: '"Play" becomes "Start" in step 2' },
    ]);
    expect((await api.runs.get({ workspace, runId: run.id })).patchIds).toEqual([discarded!.id, adopted!.id]);
    expect((await api.runs.list({ workspace })).runs[0]).toMatchObject({ healed: true, verdict: "playable" });
    expect(await portal.heard()).toEqual([]);
  });

  test("games that adopt one patch at once make one version, in a form that the others pass too", async () => {
    const portal = await lobbyPortal(platform, 20);
    await allAtOnce(portal, proposing(patchOf("adopt")));
    const { version, source } = await portal.template();
    expect(version).toBe(2);
    expect(source).toMatch(/text: Play.*synonyms: \[ ?Start/s);
    expect(await portal.patches()).toMatchObject([{ type: "fallback_search", proposals: 20, gameCount: 20 }]);
  });

  test("games that wait for review are stale, with one notice and no incident, and approval checks them again", async () => {
    const portal = await lobbyPortal(platform, 6);
    await portal.schedule({ cadence: MONTHS_AWAY });
    for (let round = 0; round < 3; round++) await allAtOnce(portal, proposing(patchOf("review")));
    await portal.check(portal.games[5]!, proposing(patchOf("review", "Begin")));
    expect(await portal.heard()).toEqual(["Lobby has a patch to review"]);
    expect((await portal.outbox())[0]!.notice.lines.at(-1)).toMatch(/^6 games use this template/);
    expect([await portal.status(), await portal.incidents()]).toEqual(["stale", []]);
    const [other, patch] = await portal.patches();
    expect(patch).toMatchObject({ status: "pending", proposals: 18, gameCount: 6, waitingCount: 5 });

    await portal.review("approve", patch!.id);
    expect((await portal.queued()).map((run) => run.templateVersion)).toEqual([2, 2, 2, 2, 2]);
    await portal.play("playable");
    expect(await portal.status()).toBe("playable");
    await portal.review("approve", other!.id);
    expect((await portal.template()).source).toMatch(/Start, Begin/);
    await expect(portal.review("approve", other!.id)).rejects.toThrow("This patch is applied, so");
    const { items } = await portal.api.workspaces.audit({
      workspace: portal.workspace,
      search: "patch.applied",
    });
    expect(items.map(({ actor }) => actor)).toEqual([portal.email, portal.email]);
  });

  test("a notice that went unanswered for a day does not keep a new patch quiet", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("review"), dismissal("review")));
    portal.now += 2 * DAY;
    await portal.check(portal.game, proposing(patchOf("review")));
    expect(await portal.heard()).toHaveLength(1);
    await portal.check(portal.game, proposing(patchOf("review", "Begin")));
    expect(await portal.heard()).toHaveLength(2);
  });

  test("waiting for review ends no incident", async () => {
    const portal = await lobbyPortal(platform);
    await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.check(portal.game, "broken", "broken");
    for (let count = 0; count < 3; count++)
      await portal.check(portal.game, failing("bot-wall", [], "inconclusive"));
    await portal.check(portal.game, proposing(patchOf("review")));
    expect((await portal.incidents()).map(({ closedAt }) => closedAt)).toEqual([null, null]);
  });

  test("a blocked patch is told once and cannot be approved, until a run has proved it", async () => {
    const portal = await lobbyPortal(platform, 2);
    await allAtOnce(portal, proposing(patchOf("block")));
    expect([await portal.status(), await portal.heard()]).toEqual([
      "broken",
      ["Lobby has a patch that was blocked"],
    ]);
    await expect(portal.review("approve")).rejects.toThrow("No run has proved this patch.");
    await portal.check(portal.game, proposing(patchOf("review")));
    await portal.review("approve");
    expect((await portal.patch()).history.map(({ status }) => status)).toEqual([
      "blocked",
      "pending",
      "applied",
    ]);
  });

  test("a rejected patch is refused, even to a run that was under way, until it is approved after all", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(dismissal("review")));
    const underWay = await begin(portal);
    await portal.review("reject");
    expect((await healingOfRun(portal.scope, underWay)).healing!.refused).toEqual([
      patchKey(dismissal("review")),
    ]);
    await completeRun(portal.scope, underWay, proposing(dismissal("review")));
    expect(await portal.queued()).toHaveLength(1);
    await portal.play(proposing(dismissal("adopt")));
    expect(await portal.patches()).toMatchObject([{ status: "rejected", proposals: 3 }]);
    await portal.review("approve");
    expect((await portal.template()).source).toContain("dismiss: { text: Later, dialog: News }");
    expect(await portal.queued()).toHaveLength(1);
  });

  test("a run that was under way when its patch was approved is made again", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("review")));
    const underWay = await begin(portal);
    await portal.review("approve");
    await completeRun(portal.scope, underWay, proposing(patchOf("review")));
    expect(await portal.queued()).toMatchObject([{ templateVersion: 2, trigger: "recheck" }]);
    expect(await portal.patches()).toMatchObject([{ status: "applied", proposals: 2 }]);
  });

  test("a waiting patch is rebased over an edit elsewhere, and is stale after one to its step", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("review"), dismissal("review")));
    const [dismiss, rename] = await portal.patches();
    const moved = LOBBY.replace("steps:", "steps:\n  - press: Space").replace("Accept", "Agree");
    await portal.edit(moved);
    expect(await portal.patches()).toMatchObject([{ status: "stale" }, { status: "pending" }]);
    await expect(portal.review("approve", dismiss!.id)).rejects.toThrow("is stale");
    await portal.review("approve", rename!.id);
    expect((await portal.template()).source).toBe(moved.replace("Play", "Start"));
  });

  test("a patch takes its shared form, or is stale, if the template is shared by the time that it is approved", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(
      portal.game,
      proposing(patchOf("review"), patchOf("review", "Go", { inHindsight: true })),
    );
    await portal.choose(await portal.addGames(1));
    await expect(portal.review("approve")).rejects.toThrow("cannot be made safe");
    const [stale, safe] = await portal.patches();
    expect([stale!.status, safe!.type]).toEqual(["stale", "fallback_search"]);
    expect(safe!.diff.join()).toContain("fallback");
  });

  test("a second device shares a template too, except with a patch for one device", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace, game } = portal;
    await api.games.update({ workspace, gameId: game.id, settings: { devices: ["desktop", "mobile"] } });
    const forOne = {
      type: "replace_selector" as const,
      index: 0,
      was: {},
      change: { selector_on: { desktop: "#ok" } },
    };
    await portal.check(game, proposing(patchOf("adopt", "", forOne), patchOf("adopt")));
    expect((await portal.template()).source).toMatch(/selector_on.*text: Play.*fallback/s);
  });

  test("reverting keeps later edits, and a rollback past a patch reverts it", async () => {
    const portal = await lobbyPortal(platform);
    await portal.check(portal.game, proposing(patchOf("adopt")));
    await portal.edit(`${STARTED}  - press: Space\n`);
    await portal.review("revert");
    expect((await portal.template()).source).toBe(`${LOBBY}  - press: Space\n`);
    await portal.review("approve");
    await portal.edit(LOBBY.replace("Play", "Enter"));
    await expect(portal.review("revert")).rejects.toThrow("cannot be taken out");
    await portal.edit(STARTED);
    await portal.edit(LOBBY);
    expect((await portal.patch()).history.at(-1)).toMatchObject({
      status: "reverted",
      reason: "Version 8 took it out.",
    });
  });

  test("waits merge into the longest, and a longer one afterwards is a new patch", async () => {
    const portal = await lobbyPortal(platform);
    const wait = (action: "review" | "adopt", timeout_ms: number, was = {}) =>
      proposing(patchOf(action, "", { type: "wait_tuning", was, change: { timeout_ms } }));
    for (const ms of [20_000, 25_000, 15_000]) await portal.check(portal.game, wait("review", ms));
    await portal.review("approve");
    await portal.play(wait("adopt", 30_000, { timeout_ms: 25_000 }));
    expect((await portal.patches()).map(({ summary }) => summary)).toEqual([
      "Wait up to 30000 ms in step 2",
      "Wait up to 25000 ms in step 2",
    ]);
  });

  test("a patch that another game fails by is reverted, once that game has twice passed without it", async () => {
    const portal = await lobbyPortal(platform, 2);
    await portal.check(portal.game, proposing(dismissal("adopt")));
    await portal.check(portal.games[1]!, failingAt(2));
    const made: string[] = [];
    await portal.play(({ trigger, templateDraft, templateVersion }) => {
      made.push(templateDraft === LOBBY ? "without" : `${trigger} ${templateVersion}`);
      return templateVersion === 2 ? failingAt(2) : "playable";
    });
    expect(made).toEqual(["without", "recheck 2", "without", "recheck 2", "recheck 3", "recheck 3"]);
    expect(await portal.patch()).toMatchObject({ status: "reverted", failures: 1 });
    expect((await portal.template()).source).toBe(LOBBY);
    expect(await portal.heard()).toEqual(["Lobby had a patch that made runs worse"]);
  });

  test("a game's own breakage or flakiness reverts nothing, and counts at most once", async () => {
    const portal = await lobbyPortal(platform);
    const { game } = portal;
    await portal.check(game, proposing(patchOf("adopt")));
    await portal.check(game, "playable");
    for (const ending of [failing("unreachable"), failingAt(0), "inconclusive" as const])
      await portal.check(game, ending);
    expect(await portal.queued()).toEqual([]);
    await portal.check(game, failingAt(2), failingAt(1));
    expect(await portal.patch()).toMatchObject({ successes: 1, failures: 0 });
    for (let count = 0; count < 3; count++) await portal.check(game, failingAt(1));
    expect(await portal.queued()).toEqual([]);
    await portal.check(game, "playable");
    await portal.check(
      game,
      failingAt(2),
      "playable",
      failingAt(2),
      "playable",
      failingAt(2),
      "playable",
      "playable",
    );
    expect(await portal.patch()).toMatchObject({ status: "applied", successes: 3, failures: 1 });
  });

  test("figures come from runs, with their samples, and a pattern that holds is trusted in its workspace alone", async () => {
    const [portal, other] = [await lobbyPortal(platform, 2), await lobbyPortal(platform)];
    const { game, scope } = portal;
    await portal.check(game, proposing(patchOf("adopt")));
    await portal.check(game, failingAt(1), failingAt(1));
    for (let count = 0; count < 4; count++) await portal.check(game, "playable");
    await portal.check(portal.games[1]!, "playable");
    expect((await getHealingFigures(scope)).recommendations).toEqual([]);
    await portal.check(game, "playable");
    await portal.check(game, proposing({ ...dismissal("review"), confidence: 0.7 }));

    const { body } = await (await restAs(portal))("GET /healing/figures");
    expect(body).toMatchObject({
      patches_proposed_24h: { value: 2, sampleSize: 9 },
      patches_applied_24h: { value: 1, sampleSize: 2 },
      patches_auto_adopted_24h: { value: 1, sampleSize: 1 },
      patch_success_rate: { value: 5 / 6, sampleSize: 6 },
      avg_patch_confidence: { value: 0.8, sampleSize: 2 },
      auto_adoption_rate: { value: 1, sampleSize: 1 },
      templates_improved: { value: 1, sampleSize: 1 },
      effectiveness: { value: expect.closeTo(0.75), sampleSize: 1 },
      inbox: 1,
      recommendations: [{ pattern: "play → start", runs: 6, templates: 1 }],
    });
    expect(body.types[0]).toMatchObject({ type: "fallback_search", successRate: { sampleSize: 6 } });
    expect((await healingOfRun(scope, await begin(portal))).healing!.trusted).toEqual(["play → start"]);
    expect((await healingOfRun(other.scope, await begin(other))).healing!.trusted).toEqual([]);
    const metrics = await readMetrics(platform);
    expect(metrics).toContain(`playproof_patches_proposed_24h{workspace="${portal.workspace}"} 2`);
    expect(metrics).not.toContain(`playproof_patch_success_rate{workspace="${other.workspace}"}`);
    expect((await getHealingFigures(scope, Date.now() + 8 * DAY)).effectiveness).toEqual({
      value: null,
      sampleSize: 0,
    });
  });

  test("a run gets the policy of its template's project, at its own time, and a trial gets none", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace, scope, projectId, templateId } = portal;
    const passing = await portal.check(portal.game, "degraded");
    await portal.check(portal.game, "broken");
    const run = await begin(portal);
    expect(await healingOfRun(scope, run)).toMatchObject({
      healing: {
        autopilot: false,
        windowOpen: true,
        peakHours: false,
        sharedWith: { games: false, devices: false },
      },
      lastPassing: { id: passing.id },
    });
    const days = [0, 1, 2, 3, 4, 5, 6];
    const hours = { time_zone: "Asia/Tokyo", policy_windows: [{ days, start: "09:00", end: "17:00" }] };
    await api.healing.savePolicy({
      workspace,
      overrides: { ...hours, autopilot: true, min_confidence: 0.9, synonyms: [["a", "b"]] },
    });
    const own = {
      min_confidence: 0.95,
      synonyms: [["c", "d"]],
      peak_hours: [{ days, start: "20:00", end: "01:00" }],
    };
    await api.healing.savePolicy({ workspace, projectId, overrides: own });
    const at = async (time: string) =>
      (await healingOfRun(scope, run, Date.parse(`2030-01-31T${time}Z`))).healing;
    expect(await at("01:00")).toMatchObject({
      autopilot: true,
      min_confidence: 0.95,
      windowOpen: true,
      peakHours: false,
    });
    expect(await at("12:00")).toMatchObject({
      windowOpen: false,
      peakHours: true,
      synonyms: [
        ["a", "b"],
        ["c", "d"],
      ],
    });

    const trial = await api.templates.try({ workspace, templateId, gameId: portal.game.id, source: LOBBY });
    expect(await healingOfRun(scope, await portal.end(trial.runId, proposing(patchOf("adopt"))))).toEqual({});
    expect(await portal.patches()).toEqual([]);
    await api.healing.savePolicy({ workspace, projectId, overrides: { enabled: false } });
    expect(await healingOfRun(scope, run)).toEqual({});
    await expect(api.healing.savePolicy({ workspace, overrides: { synonyms: [["Play"]] } })).rejects.toThrow(
      "two words or more",
    );
    const refused = await (await restAs(portal))("PUT /healing/policy", { min_confidence: 85 });
    expect([refused.status, refused.body.error.issues[0].path]).toEqual([400, "min_confidence"]);
  });

  test("a shared report shows its patches' pictures, and not what they were weighed by", async () => {
    const portal = await lobbyPortal(platform);
    const run = await portal.check(portal.game, proposing(patchOf("adopt")));
    await platform.store.write(`${attemptKey(run)}/frames/2.webp`, Buffer.from("after"));
    const { link } = await portal.api.shares.create({ workspace: portal.workspace, runId: run.id });
    const token = link.split("/").at(-1)!;
    expect((await readShare(platform, token)).report.patches).toMatchObject([{ evidence: { details: [] } }]);
    expect(Buffer.from(await readSharedPicture(platform, token, "frames/2.webp")).toString()).toBe("after");
  });
});
