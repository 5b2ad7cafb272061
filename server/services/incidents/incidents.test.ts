import { describe, expect, test } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { report } from "@/e2e/support/runs";
import { claimRun } from "../runs/claim-run";
import { completeRun } from "../runs/end-run";
import { startRun } from "../runs/start-run";
import { updateSchedule } from "../schedules/save-schedule";
import { snoozeIncident } from "./respond";

const CDN_DOWN = failing("script-failed", ["https://cdn.example/sdk.js: 503"]);
const CRASH = failing("crashed", ["TypeError: level is null"]);

describe.each(DATABASES)("incidents, on %s", (database) => {
  const platform = platformOn(database);

  /** Its schedule never comes due, so the only runs are those that a test leads to. */
  async function watching(count: number, settings = {}) {
    const portal = portalOf(await newMember(platform));
    const games = await portal.addGames(count, settings);
    const scheduleId = await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.addChannel();
    return Object.assign(portal, { games, game: games[0]!, scheduleId });
  }

  test("one cause breaks 50 games over an hour: the team gets a few messages, and one on recovery", async () => {
    const portal = portalOf(await newMember(platform));
    await portal.addGames(50);
    await portal.schedule();
    await portal.addChannel({ kind: "slack" });
    for (let step = 0; step < 4; step++) {
      await portal.pass(15);
      // As several workers would end them.
      await Promise.all((await portal.queued()).map(({ id }) => portal.end(id, CDN_DOWN)));
      await Promise.all((await portal.queued()).map(({ id }) => portal.end(id, CDN_DOWN)));
    }
    expect(await portal.incidents()).toMatchObject([
      { title: "50 games are broken", cause: "cdn.example is down or failing." },
    ]);
    expect(await portal.heard()).toEqual([
      expect.stringMatching(/^Game \d+ is broken$/),
      ...Array(2).fill(expect.stringMatching(/^Also: \d+ games are broken$/)),
    ]);

    // The first to pass has the others checked without waiting for their turns.
    await portal.pass(15);
    await portal.play("playable");
    expect((await portal.heard()).filter((title) => !title.endsWith("broken"))).toEqual([
      "50 games have recovered",
    ]);
    expect(await portal.incidents()).toMatchObject([{ outcome: "recovered", failingCount: 0 }]);
  });

  test("a failure that its second run does not repeat is flaky, and nobody is told", async () => {
    const portal = await watching(1);
    const run = await portal.check(portal.game, "broken", "inconclusive", "playable");
    expect([await portal.heard(), await portal.incidents(), await portal.queued()]).toEqual([[], [], []]);
    expect((await portal.api.runs.list(portal)).runs).toMatchObject([
      { id: run.id, flaky: true, confirmations: [{ verdict: "inconclusive" }, { verdict: "playable" }] },
    ]);
  });

  test("inconclusive neither confirms nor closes, and three in a row are their own incident", async () => {
    const portal = await watching(1);
    await portal.check(portal.game, "broken", "inconclusive", "inconclusive");
    expect([await portal.heard(), await portal.queued()]).toEqual([[], []]);
    await portal.check(portal.game, "broken");
    for (let count = 0; count < 4; count++) await portal.check(portal.game, "inconclusive");
    expect(await portal.heard()).toEqual(["Game 0 is broken", "Game 0 cannot be checked"]);
    await portal.check(portal.game, "playable");
    expect((await portal.heard()).slice(2)).toEqual(["Game 0 has recovered", "Game 0 can be checked again"]);
  });

  test("a game that no schedule is checking gets no second run and no incident", async () => {
    const portal = await watching(1);
    await updateSchedule(portal.scope, portal.scheduleId, { paused: true });
    await portal.check(portal.game, "broken");
    await portal.check(portal.game, "broken");
    expect([await portal.queued(), await portal.incidents()]).toEqual([[], []]);
  });

  test("each device has its own state, and a late or repeated ending changes nothing", async () => {
    const portal = await watching(1, { devices: ["desktop", "mobile"] });
    const { scope, game } = portal;
    const [, overtaken] = await Promise.all(
      (await startRun(scope, game.id)).runIds.map((id) => claimRun(scope, id)),
    );
    for (let count = 0; count < 2; count++) {
      await startRun(scope, game.id);
      await portal.play(({ device }) => (device === "mobile" ? CRASH : "playable"));
    }
    expect(await Promise.all([1, 2].map(() => completeRun(scope, overtaken!, report("playable"))))).toContain(
      false,
    );
    expect((await portal.outbox()).map(({ notice }) => notice.lines)).toEqual([
      [
        "It fails with crashed.",
        "Cause: TypeError: level is null",
        "Device: mobile",
        expect.stringContaining("Other games"),
      ],
    ]);
    expect((await portal.api.games.get({ ...portal, gameId: game.id })).status).toBe("broken");
  });

  test("an old incident does not swallow a game that played well after it began", async () => {
    const portal = await watching(2);
    await portal.check(portal.game, CRASH, CRASH);
    await portal.pass(120);
    await portal.check(portal.games[1]!, "playable");
    await portal.check(portal.games[1]!, CRASH, CRASH);
    expect(await portal.heard()).toEqual(["Game 0 is broken", "Game 1 is broken"]);
  });

  test("a game whose cause changes keeps its own incident, and leaves a shared one", async () => {
    const portal = await watching(2);
    const [first, second] = portal.games;
    await portal.check(first!, CRASH, CRASH);
    for (let count = 0; count < 2; count++) await portal.check(first!, CDN_DOWN);
    await portal.check(second!, CDN_DOWN, CDN_DOWN);
    expect(await portal.incidents()).toMatchObject([
      { gameCount: 2, cause: "cdn.example is down or failing." },
    ]);

    await portal.check(first!, "playable", CRASH);
    await portal.check(second!, CRASH);
    expect(await portal.heard()).toEqual([
      "Game 0 is broken",
      "Also: Game 1 is broken",
      "Game 0 has recovered",
      "Game 1 is broken",
    ]);
    expect((await portal.outbox())[2]!.notice.lines).toContain("Still failing for another cause: Game 1");
  });

  test("a run that does not play ends an incident about loading or a step, and none about play", async () => {
    const portal = await watching(4);
    const unplayed = { ...report("playable"), method: "none" as const };
    const failures = [
      failing("input-dead"),
      failing("step-failed"),
      failing("blank-screen"),
      { ...CRASH, method: "none" as const },
    ];
    for (const [index, game] of portal.games.entries()) {
      await portal.check(game, failures[index]!, failures[index]!);
      await portal.check(game, unplayed);
    }
    const recovered = async () => (await portal.heard()).filter((title) => title.endsWith("recovered"));
    expect(await recovered()).toEqual([1, 2, 3].map((index) => `Game ${index} has recovered`));

    // Its server's outage since does not show that it can be played.
    for (let count = 0; count < 2; count++) await portal.check(portal.game, failing("unreachable"));
    await portal.check(portal.game, unplayed);
    expect(await recovered()).toHaveLength(3);
    await portal.check(portal.game, "playable");
    expect((await recovered())[3]).toBe("Game 0 has recovered");
  });

  test("a pause keeps an incident open, and deleting its games closes it without claiming recovery", async () => {
    const portal = await watching(2);
    const { api, workspace, scheduleId, games } = portal;
    for (const game of games) await portal.check(game, "broken", "broken");
    await api.schedules.update({ workspace, scheduleId, settings: { paused: true } });
    await portal.pass(1);
    expect(await portal.heard()).toHaveLength(2);
    await api.games.delete({ workspace, gameId: games[0]!.id });
    await portal.pass(1);
    await api.schedules.delete({ workspace, scheduleId });
    await portal.pass(1);
    expect((await portal.heard()).slice(2)).toEqual([
      "Closed, as no longer watched: A deleted game",
      "Closed, as no longer watched: Game 1",
    ]);
  });

  test("channels hear of their own tags and kinds, and degraded costs nothing until one asks", async () => {
    const portal = await watching(1);
    const [kids] = await portal.addGames(1, { tags: ["kids"] });
    await portal.pass(0);
    await portal.check(kids!, "degraded");
    expect(await portal.queued()).toEqual([]);
    const { channelId } = await portal.addChannel({
      name: "Kids",
      tags: ["kids"],
      hears: ["broken", "degraded"],
    });
    const heard = async () =>
      (await portal.outbox()).filter((one) => one.channelId === channelId).map(({ notice }) => notice.title);
    await portal.check(portal.game, "degraded");
    await portal.check(portal.game, CDN_DOWN, CDN_DOWN);
    expect(await heard()).toEqual([]);
    await portal.check(kids!, CDN_DOWN, CDN_DOWN);
    await portal.check(portal.game, "playable", "degraded", "degraded");
    expect(await heard()).toEqual(["Game 1 is broken", "Game 1 has recovered", "Game 1 is degraded"]);
    expect(await portal.heard()).toHaveLength(6);
  });

  test("a snooze holds back new listeners and ends in one reminder; the first to acknowledge stays named", async () => {
    const portal = await watching(1);
    const [kids] = await portal.addGames(1, { tags: ["kids"] });
    await portal.addChannel({ name: "Kids", tags: ["kids"] });
    await portal.pass(0);
    await portal.check(portal.game, CDN_DOWN, CDN_DOWN);
    const incidentId = (await portal.incidents())[0]!.id;
    await portal.api.incidents.acknowledge({ ...portal, incidentId });
    await snoozeIncident(portal.scope, incidentId, 60, portal.now);
    await portal.check(kids!, CDN_DOWN, CDN_DOWN);
    await portal.pass(59);
    expect(await portal.heard()).toHaveLength(1);
    await portal.pass(1);
    await portal.pass(60);
    expect((await portal.heard()).slice(1)).toEqual(["Still open: 2 games are broken", "Game 1 is broken"]);
    expect(await portal.incidents()).toMatchObject([{ acknowledgedBy: portal.email, snoozedUntil: null }]);
  });

  test("Playproof's own downtime sends nothing if it catches up, and one message if it does not", async () => {
    const portal = portalOf(await newMember(platform));
    await portal.addGames(8);
    await portal.schedule();
    await portal.addChannel({ hears: ["stale"] });
    await portal.pass(0);
    await portal.pass(600);
    await portal.play("playable");
    await portal.pass(600);
    for (let step = 0; step < 5; step++) await portal.pass(5);
    expect(await portal.heard()).toEqual([]);
    for (let step = 0; step < 3; step++) await portal.pass(5);
    await portal.play("playable");
    await portal.pass(1);
    expect(await portal.heard()).toEqual([
      "8 games are overdue for a check",
      "8 games are being checked again",
    ]);
  });
});
