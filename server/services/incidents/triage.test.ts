import { describe, expect, test } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf, showing } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";

const DOWN = failing("crashed", ["TypeError: sdk is null"]);

describe.each(DATABASES)("triage, on %s", (database) => {
  const platform = platformOn(database);

  async function withBroken(count: number) {
    const portal = portalOf(await newMember(platform));
    const games = await portal.addGames(count);
    await portal.schedule({ cadence: MONTHS_AWAY });
    for (const game of games) await portal.check(game, showing({}, DOWN), showing({}, DOWN));
    const view = (index = 0) =>
      portal.api.games.get({ workspace: portal.workspace, gameId: games[index]!.id });
    const open = async () => (await portal.incidents()).filter(({ closedAt }) => !closedAt);
    return { ...portal, portal, games, view, open, incidentId: (await open())[0]!.id };
  }

  test("an incident names its games, is split, and takes an owner, a note and a second look, singly or with others", async () => {
    const { portal, api, workspace, games, incidentId, email } = await withBroken(3);
    await expect(
      api.incidents.split({ workspace, incidentId, gameIds: games.map(({ id }) => id) }),
    ).rejects.toThrow("not all");
    const split = await api.incidents.split({ workspace, incidentId, gameIds: [games[2]!.id] });
    const [late] = await portal.addGames(1);
    await portal.pass(1);
    await portal.check(late!, DOWN, DOWN);
    const both = [incidentId, split.incidentId];
    await expect(
      api.incidents.triage({ workspace, incidentId, change: { owner: "x@example.com" } }),
    ).rejects.toThrow("not a member");
    await api.incidents.triage({
      workspace,
      incidentId: both,
      change: { owner: email, waitingOnPartner: true },
    });
    await api.incidents.addNote({ workspace, incidentId, text: "Mailed them." });
    expect(await api.incidents.get({ workspace, incidentId })).toMatchObject({
      gameNames: ["Game 0", "Game 1", "Game 3"],
      waitingOnPartner: true,
      notes: [{ author: email, text: "Mailed them." }],
    });
    expect((await api.incidents.list({ workspace, owner: email })).incidents).toHaveLength(2);

    await api.incidents.recheck({ workspace, incidentId: both });
    await api.incidents.recheck({ workspace, incidentId: both });
    expect(await portal.queued()).toHaveLength(4);
    await portal.play((run) => (run.gameId === games[2]!.id ? "playable" : DOWN));
    expect((await api.incidents.get({ workspace, incidentId: split.incidentId })).outcome).toBe("recovered");
    expect((await api.incidents.get({ workspace, incidentId })).failingCount).toBe(3);
  });

  test.each([
    ["its code changes", showing({ files: { code: "b", page: "a" } }, DOWN)],
    ["it fails in a new way", failing("unreachable")],
  ])("a game is verified by hand until %s", async (_, changed) => {
    const { portal, api, workspace, games, view, open, email } = await withBroken(1);
    await api.catalogue.verify({ workspace, gameIds: [games[0]!.id], verified: true });
    await portal.check(games[0]!, showing({}, DOWN));
    await portal.pass(1);
    expect([await view(), await open(), await portal.queued()]).toMatchObject([
      { status: "verified", verifiedBy: email },
      [],
      [],
    ]);
    await portal.check(games[0]!, changed, changed);
    expect([await view(), await open()]).toMatchObject([
      { status: "broken", verifiedBy: null },
      [{ gameCount: 1 }],
    ]);
  });

  test("a paused game is not checked, and a corrected address clears the old failure", async () => {
    const { portal, api, workspace, games, view, open } = await withBroken(2);
    await api.catalogue.pause({ workspace, gameIds: [games[0]!.id], paused: true });
    await api.games.update({
      workspace,
      gameId: games[1]!.id,
      url: "https://games.example/right/",
      settings: {},
    });
    await portal.pass(1);
    expect([await view(1), await open()]).toMatchObject([{ status: "unchecked", history: [] }, []]);
    await portal.schedule({ name: "Often" });
    await portal.pass(60);
    expect(await portal.queued()).toMatchObject([{ gameId: games[1]!.id }]);
    await api.catalogue.pause({ workspace, gameIds: [games[0]!.id], paused: false });
    await portal.pass(1);
    await portal.pass(60);
    expect(await portal.queued()).toHaveLength(2);
  });

  test("broken games are listed with their reason, date and link, in the catalogue, the API and an export", async () => {
    const { portal, api, workspace, games } = await withBroken(1);
    await portal.check((await portal.addGames(1))[0]!, "playable");
    await api.catalogue.import({
      workspace,
      list: { text: `url,status,=Plays\n${games[0]!.target},=signed,12` },
    });
    const broken = {
      id: games[0]!.id,
      reason: DOWN.summary,
      checkedAt: expect.any(String),
      runUrl: expect.stringContaining("/runs/"),
    };
    expect((await (await restAs(portal))("GET /games?status=broken")).body.items).toMatchObject([broken]);
    expect(await api.catalogue.matchingIds({ workspace, status: "broken" })).toEqual([broken.id]);
    const { text } = await api.dashboard.wallCsv({ workspace, status: "broken" });
    expect(text).toMatch(
      /"runUrl","'=Plays","status"\n.*"broken","It fails with crashed\.","20.*\/runs\/.*","12","'=signed"\n$/,
    );
    expect(await api.projects.health({ workspace })).toMatchObject([{ counts: { broken: 1, playable: 1 } }]);
  });

  test("own columns are sorted on and sent with webhooks, and the digest puts the most played first", async () => {
    const { portal, api, workspace, games } = await withBroken(3);
    const rows = ["900", "12 000", "1.5k"].map(
      (plays, index) => `${games[index]!.target};${plays};id-${index}`,
    );
    const list = { text: `URL;Plays a day;Outside id\n${rows.join("\n")}` };
    await api.catalogue.import({ workspace, list });
    expect(
      (await api.catalogue.import({ workspace, list: { text: list.text.replace("Plays", "PLAYS") } })).counts
        .unchanged,
    ).toBe(3);
    const sorted = await api.catalogue.search({ workspace, sort: "Plays a day" });
    expect([sorted.columns, sorted.games.map(({ name }) => name)]).toEqual([
      ["Outside id", "Plays a day"],
      ["Game 1", "Game 2", "Game 0"],
    ]);

    await portal.check(games[0]!, showing());
    await portal.play(DOWN);
    await portal.check(games[0]!, showing({ hosts: ["casino.example"] }));
    const digestHour = new Date(portal.now + 2 * 3_600_000).getUTCHours();
    await portal.addChannel({ hears: ["daily"], digestHour });
    await portal.pass(1);
    expect(await portal.outbox()).toEqual([]);
    await portal.pass(120);
    await portal.pass(120);
    expect((await portal.outbox()).map(({ notice }) => [notice.title, ...notice.lines])).toEqual([
      [
        "Daily digest: 2 broke, 1 recovered, 1 changed",
        "Broke: Game 1 (12 000). It fails with crashed.",
        "Broke: Game 2 (1.5k). It fails with crashed.",
        "Recovered: Game 0 (900).",
        "Changed: Game 0 (900). Calls a new site: casino.example",
        "In an open incident as broken: 2 games.",
      ],
    ]);
  });

  test("a guessed name gives way to the page's title, and search ignores accents", async () => {
    const portal = portalOf(await newMember(platform));
    const { api, workspace } = portal;
    await api.games.checkUrl({ workspace, url: "https://a.example/games/" });
    await api.games.checkUrl({ workspace, url: "https://b.example/games/", settings: { name: "Lodz Café" } });
    await portal.play(showing({ title: "Unity WebGL Player | Łódź Rallye" }));
    const find = async (search: string) =>
      (await api.catalogue.search({ workspace, search })).games.map(({ name }) => name).sort();
    expect([await find("lodz"), await find("ŁÓDŹ cafe"), await find("%")]).toEqual([
      ["Lodz Café", "Łódź Rallye"],
      ["Lodz Café"],
      [],
    ]);
  });

  test("checking again opens the run on the device that was asked for", async () => {
    const portal = portalOf(await newMember(platform));
    const { api, workspace } = portal;
    const [game] = await portal.addGames(1, { devices: ["desktop", "mobile"] });
    const { runId, runIds } = await api.runs.start({ workspace, gameId: game!.id, device: "mobile" });
    expect([(await api.runs.get({ workspace, runId })).device, runIds.length]).toEqual(["mobile", 2]);
  });
});
