import { describe, expect, test } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";

const CDN_DOWN = failing("script-failed", ["https://cdn.example/sdk.js: 503"]);
const CRASH = failing("crashed", ["TypeError: level is null"]);
const DISMISSED = ["Game 0 is broken", "Closed as a false alarm: Game 0"];

describe.each(DATABASES)("a false alarm, on %s", (database) => {
  const platform = platformOn(database);

  async function dismissed(failingCount = 1) {
    const portal = portalOf(await newMember(platform));
    const games = await portal.addGames(2);
    await portal.schedule({ cadence: MONTHS_AWAY });
    await portal.addChannel();
    for (const game of games.slice(0, failingCount)) await portal.check(game, CDN_DOWN, CDN_DOWN);
    const incidentId = (await portal.incidents())[0]!.id;
    await portal.api.incidents.markFalseAlarm({ ...portal, incidentId });
    return Object.assign(portal, { game: games[0]!, other: games[1]!, incidentId });
  }

  test("mutes its game until that passes", async () => {
    const portal = await dismissed();
    await portal.check(portal.game, CDN_DOWN);
    expect(await portal.heard()).toEqual(DISMISSED);
    await portal.check(portal.game, "playable");
    await portal.check(portal.game, CDN_DOWN, CDN_DOWN);
    expect(await portal.heard()).toEqual([...DISMISSED, "Game 0 is broken"]);
    expect(await portal.incidents()).toMatchObject([{ mutedCount: 0 }, { mutedCount: 0 }]);
  });

  test("mutes no other game on that host, no other cause, and nothing after a week", async () => {
    const portal = await dismissed();
    await portal.check(portal.other, CDN_DOWN, CDN_DOWN);
    await portal.check(portal.game, CRASH);
    expect(await portal.heard()).toEqual([...DISMISSED, "Game 1 is broken", "Game 0 is broken"]);

    const later = await dismissed();
    await later.pass(8 * 24 * 60);
    await later.check(later.game, CDN_DOWN);
    expect(await later.heard()).toEqual([...DISMISSED, "Game 0 is broken"]);
  });

  test("shows whom it mutes, and is undone for the games that have not passed", async () => {
    const portal = await dismissed(2);
    const { game, other, incidentId } = portal;
    const rest = await restAs(portal);
    const muting = async (gameId: string) =>
      (await rest(`GET /incidents?state=muting&gameId=${gameId}`)).body.items;
    await portal.check(other, "playable");
    expect([await muting(game.id), await muting(other.id)]).toMatchObject([
      [{ id: incidentId, mutedCount: 1, mutedUntil: expect.stringMatching(/^2.*Z$/) }],
      [],
    ]);

    expect((await rest(`DELETE /incidents/${incidentId}/false-alarm`)).status).toBe(204);
    expect(await portal.incidents()).toMatchObject([
      { closedAt: null, outcome: null, failingCount: 1, mutedCount: 0 },
    ]);
    expect((await rest(`DELETE /incidents/${incidentId}/false-alarm`)).status).toBe(409);
    await portal.check(game, "playable");
    expect((await portal.heard()).slice(2)).toEqual([
      "Closed as a false alarm: 2 games",
      "Game 0 is broken",
      "2 games have recovered",
    ]);
  });

  test("of overdue games mutes those, and no game that is overdue later", async () => {
    const portal = portalOf(await newMember(platform));
    await portal.addGames(1);
    await portal.schedule({ cadence: { everyMinutes: 5 } });
    await portal.addChannel({ hears: ["stale"] });
    const wait = async (minutes: number) => {
      for (let step = 0; step < minutes / 5; step++) await portal.pass(5);
    };
    await wait(40);
    await portal.api.incidents.markFalseAlarm({ ...portal, incidentId: (await portal.incidents())[0]!.id });
    await portal.addGames(1);
    await wait(40);
    expect(await portal.heard()).toEqual([
      "Game 0 is overdue for a check",
      "Closed as a false alarm: Game 0",
      "Game 1 is overdue for a check",
    ]);
  });
});
