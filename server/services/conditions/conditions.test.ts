import { describe, expect, test } from "vitest";
import type { PortalResult } from "@/core/evidence/report";
import type { SavedState } from "@/core/evidence/saved-state";
import { carriedStates, type Game } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { report } from "@/e2e/support/runs";
import { smallZip, withZipFile } from "@/e2e/support/zips";
import { openTarget } from "@/server/jobs/open-target";
import { previousBuildOf } from "../builds/previous-build";
import { uploadBuild } from "../builds/upload-build";
import { exportRuns } from "../figures/export-csv";
import { getFigures } from "../figures/get-figures";
import { getGame } from "../games/list-games";
import { updateGame } from "../games/update-game";
import { listIncidents } from "../incidents/list-incidents";
import { chooseReferences } from "../runs/choose-references";
import { getRun } from "../runs/get-run";
import { pinRun } from "../runs/pin-run";
import { startRun } from "../runs/start-run";
import { inScope } from "../scope";
import { carrierOf, clearCarried } from "./carried-state";

const AD_BLOCKED = failing("ad-blocked", ["https://ads.example/sdk.js: no answer"]);
const SAVE: SavedState = {
  origins: { "https://games.example": { local: { level: "seven" }, databases: [] } },
  cookies: [],
};

describe.each(DATABASES)("conditions, on %s", (database) => {
  const platform = platformOn(database);

  async function watching(settings: Partial<Game>, count = 1) {
    const portal = portalOf(await newMember(platform));
    const games = await portal.addGames(count, settings);
    const game = games[0]!;
    await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.addChannel({ hears: ["broken", "degraded"] });
    /** A whole check by hand, with all that it leads to. Resolves to the runs, in the order that they were made. */
    async function round(ending: Parameters<typeof portal.play>[0], { id } = game): Promise<Run[]> {
      const made: Run[] = [];
      await startRun(portal.scope, id);
      await portal.play((run) => {
        made.push(run);
        return typeof ending === "function" ? ending(run) : ending;
      });
      return made;
    }
    return Object.assign(portal, { games, game, round, view: () => getGame(portal.scope, game.id) });
  }
  const names = (made: Run[]) =>
    made.map(({ device, condition }) => `${device} ${condition ?? "plain"}`).sort();
  const forAdblock = ({ condition }: Run) => (condition === "adblock" ? AD_BLOCKED : "playable");

  test("a browser has runs, a baseline, a status and an incident of its own, until it is no longer chosen", async () => {
    const { scope, game, round, view } = await watching({
      devices: ["desktop", "mobile"],
      browsers: ["chromium", "firefox", "webkit"],
    });
    const good = await round("playable");
    expect(names(good)).toEqual(["desktop firefox", "desktop plain", "desktop webkit", "mobile plain"]);

    const bad = await round(({ condition }) =>
      condition === "firefox" ? failing("browser-specific") : "playable",
    );
    const inFirefox = (made: Run[]) => made.find(({ condition }) => condition === "firefox")!;
    expect(await chooseReferences(scope, inFirefox(bad))).toMatchObject({
      baseline: { id: inFirefox(good).id },
      previous: { id: inFirefox(bad).plainRunId },
    });
    expect(await view()).toMatchObject({ status: "broken", failingUnder: [{ condition: "firefox" }] });
    const titles = async (browser) =>
      (await listIncidents(scope, { browser })).incidents.map(({ title }) => title);
    expect(await titles("firefox")).toEqual([expect.stringContaining("for players in Firefox")]);
    expect(await titles("chromium")).toEqual([]);
    expect((await getFigures(scope, { range: "7d" })).browsers).toEqual([
      { browser: "firefox", games: 1, broken: 1 },
      { browser: "webkit", games: 1, broken: 0 },
    ]);
    const exported = async (browser) =>
      (await exportRuns(scope, { browser })).text.trim().split("\n").slice(1);
    expect(await exported("webkit")).toEqual(Array(2).fill(expect.stringMatching(/,"webkit","full",/)));
    expect((await exported("chromium")).join()).not.toMatch(/firefox|webkit/);

    await updateGame(scope, game.id, { browsers: ["chromium", "webkit"] });
    expect(await view()).toMatchObject({ status: "playable", failingUnder: [] });
  });

  test("runs do not pile up for a browser that no worker has", async () => {
    const portal = portalOf(await newMember(platform));
    const [game] = await portal.addGames(1, { browsers: ["chromium", "webkit"] });
    for (let round = 0; round < 3; round++)
      await portal.end((await startRun(portal.scope, game!.id, "schedule")).runId, "playable");
    expect(names(await portal.queued())).toEqual(["desktop webkit"]);
  });

  test("a schedule plays each device, then its own, its portal's and the carried conditions, and touch once", async () => {
    const portal = portalOf(await newMember(platform));
    await portal.addGames(1, {
      devices: ["desktop", "mobile"],
      conditions: ["touch"],
      portal: "poki",
      carryState: true,
    });
    await portal.schedule();
    await portal.pass(60);
    const plain = await portal.queued();
    expect(names(plain)).toEqual(["desktop plain", "mobile plain"]);
    for (const { id } of plain) await portal.end(id, "playable");
    expect(names(await portal.queued())).toEqual([
      "desktop no-storage",
      "desktop returning",
      "mobile no-storage",
      "mobile returning",
      "mobile touch",
    ]);
    expect((await getRun(portal.scope, plain[0]!.id)).grid).toHaveLength(7);
  });

  test("a game that is broken for some players is confirmed, announced and shown as that, until it is mended", async () => {
    const portal = await watching({ conditions: ["adblock", "144hz"] });
    const made = await portal.round(forAdblock);
    const [first, second] = made.filter(({ condition }) => condition === "adblock");
    expect(made).toHaveLength(5);
    expect(second).toMatchObject({ trigger: "confirmation", confirmsRunId: first!.id });
    const title = "Game 0 is broken for players with an ad blocker";
    expect(await portal.incidents()).toMatchObject([
      { title, condition: "adblock", cause: "It fails with ad-blocked." },
    ]);
    const shown = { status: "broken", failingUnder: [{ id: second!.id, condition: "adblock" }] };
    expect(await portal.view()).toMatchObject(shown);
    expect((await portal.api.catalogue.search(portal)).games).toMatchObject([shown]);

    await portal.round("playable");
    expect(await portal.heard()).toEqual([title, "Game 0 has recovered for players with an ad blocker"]);
    expect(await portal.view()).toMatchObject({ status: "playable", failingUnder: [] });
  });

  test("a game that breaks for everybody is one incident, even just after its plain run passed", async () => {
    const portal = await watching({ conditions: ["adblock", "no-storage", "touch"] });
    await portal.check(portal.game, "playable");
    await portal.play(failing("crashed"));
    const made = await portal.round(failing("crashed"));
    expect(await portal.heard()).toEqual(["Game 0 is broken"]);
    expect(await portal.view()).toMatchObject({ status: "broken", failingUnder: [] });
    expect(names(made)).toEqual(["desktop plain"]);
    expect(
      (await getRun(portal.scope, made[0]!.id)).grid.filter(({ run }) => run === "skipped"),
    ).toHaveLength(3);
  });

  test("a blemish that every player meets is one incident", async () => {
    const portal = await watching({ conditions: ["adblock", "144hz"] });
    await portal.round(failing("missing-asset", [], "degraded"));
    expect(await portal.heard()).toEqual(["Game 0 is degraded"]);
  });

  test("games with one cause share an incident, and the first to recover has the others checked", async () => {
    const portal = await watching({ conditions: ["touch"] }, 2);
    const crash = failing("crashed", ["TypeError: touches is null"]);
    for (const game of portal.games)
      await portal.round(({ condition }) => (condition ? crash : "playable"), game);
    await portal.pass(1);
    expect(await portal.incidents()).toMatchObject([
      { title: "2 games are broken for players on a touch screen", closedAt: null },
    ]);
    await portal.round("playable");
    expect(await portal.incidents()).toMatchObject([{ outcome: "recovered" }]);
  });

  test("a condition that is taken away leaves the status and its incident", async () => {
    const portal = await watching({ portal: "crazygames" });
    await portal.round(forAdblock);
    await portal.pass(1);
    expect(await portal.incidents()).toMatchObject([{ closedAt: null }]);
    await portal.api.catalogue.setConditions({
      ...portal,
      gameIds: [portal.game.id],
      portal: null,
      conditions: [],
    });
    await portal.pass(1);
    expect(await portal.incidents()).toMatchObject([{ outcome: "dropped" }]);
    expect((await portal.view()).status).toBe("playable");
  });

  test("a run is compared only with its own kind, and a condition takes its plain run's route", async () => {
    const portal = await watching({ conditions: ["adblock"] });
    const [plain, blocked] = await portal.round("playable");
    const next = await portal.check(portal.game, "degraded");
    expect(await chooseReferences(portal.scope, next)).toMatchObject({ baseline: { id: plain!.id } });
    expect(await chooseReferences(portal.scope, (await portal.queued())[0]!)).toMatchObject({
      baseline: { id: blocked!.id },
      previous: { id: next.id },
    });
    await expect(pinRun(portal.scope, blocked!.id, true)).rejects.toThrow("cannot be pinned");
  });

  test("a portal's rules about conditions are settled on the run's page and in its shared report", async () => {
    const portal = await watching({ portal: "crazygames" });
    const rules = (["adblock", "144hz"] as const).map((condition) => ({
      rule: condition,
      status: "unchecked" as const,
      measured: "",
      condition,
    }));
    const result: PortalResult = { name: "crazygames", title: "", source: "", asOf: "", events: [], rules };
    const [plain] = await portal.round((run) =>
      run.condition ? forAdblock(run) : { ...report("playable"), portal: result },
    );
    const settled = [{ status: "fail", measured: "broken: ad-blocked" }, { status: "pass" }];
    expect((await getRun(portal.scope, plain!.id)).report?.portal?.rules).toMatchObject(settled);
    const { link } = await portal.api.shares.create({ workspace: portal.workspace, runId: plain!.id });
    const shared = await portal.api.shares.read({ token: link.split("/").at(-1)! });
    expect(shared.report.portal?.rules).toMatchObject(settled);
  });

  test("carried state is sealed, stays cleared, and does not follow a game to another origin", async () => {
    const portal = await watching({ carryState: true });
    const { scope, game } = portal;
    const [plain, returning] = await portal.round("playable");
    const carrier = async () => (await carrierOf(scope, returning!))!;
    const stored = () => inScope(scope, (tx) => tx.select().from(carriedStates));
    expect(await carrierOf(scope, plain!)).toBeUndefined();
    await (await carrier()).write(SAVE);
    expect(JSON.stringify(await stored())).not.toContain("seven");

    const underWay = await carrier();
    expect(await underWay.read()).toEqual(SAVE);
    await clearCarried(scope, game.id);
    await underWay.write(SAVE);
    expect(await stored()).toEqual([]);

    const overtaken = await carrier();
    await overtaken.write(SAVE);
    await updateGame(scope, game.id, {}, "https://games.example/moved/");
    expect(await stored()).toHaveLength(1);
    await updateGame(scope, game.id, {}, "https://other.example/");
    await overtaken.write(SAVE);
    expect(await stored()).toEqual([]);
  });

  test("an upload is served as its portal's host, with its earlier upload for a returning player", async () => {
    const portal = await watching({});
    const { scope, workspace } = portal;
    const upload = async (label: string) =>
      withZipFile(await smallZip(label), (zip) => uploadBuild(scope, zip, { name: "Upload", label }));
    const [old, { gameId }] = [await upload("v1"), await upload("v2")];
    await updateGame(scope, gameId, { portal: "itch", conditions: ["returning"] });
    const made = await portal.round("playable", { ...portal.game, id: gameId });
    expect(made.map(({ host }) => host)).toEqual(["itch", "itch", "itch", "itch"]);
    const returning = made.find(({ condition }) => condition === "returning")!;
    const previousBuildId = await previousBuildOf(scope, returning);
    expect([previousBuildId, await previousBuildOf(scope, made[0]!)]).toEqual([old.id, undefined]);
    const opened = await openTarget(scope, { ...returning, previousBuildId });
    await opened.close();
    expect(opened.allowPrivate).toHaveLength(2);
    expect(opened.served).toMatchObject({ host: { name: "itch.io" }, previous: { url: opened.url } });

    const update = (id: string, host: object | "itch") =>
      portal.api.games.update({ workspace, gameId: id, settings: { host } });
    await expect(update(portal.game.id, "itch")).rejects.toThrow("for an uploaded build");
    await expect(update(gameId, { path: "games" })).rejects.toThrow("must begin and end with /");
    await update(gameId, { name: "Our arcade" });
    const [first] = await portal.round("playable", { ...portal.game, id: gameId });
    expect((await getRun(scope, first!.id)).hostName).toBe("Our arcade");
    expect((await chooseReferences(scope, first!)).baseline?.id).toBe(first!.id);
    expect((await chooseReferences(scope, made[0]!)).baseline?.id).toBe(made[0]!.id);
  });
});
