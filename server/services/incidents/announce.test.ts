import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { deliveries } from "@/db/schema/alerts";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { inScope } from "../scope";

const CDN_DOWN = failing("script-failed", ["https://cdn.example/sdk.js: 503"]);

describe.each(DATABASES)("what channels hear, on %s", (database) => {
  const platform = platformOn(database);

  async function watching(count: number) {
    const portal = portalOf(await newMember(platform));
    const games = await portal.addGames(count);
    await portal.schedule({ cadence: MONTHS_AWAY });
    const noticesOf = async ({ channelId }: { channelId: string }) =>
      (await portal.outbox()).filter((one) => one.channelId === channelId).map(({ notice }) => notice);
    const heardBy = async (channel: { channelId: string }) =>
      (await noticesOf(channel)).map(({ title }) => title);
    return Object.assign(portal, { games, game: games[0]!, noticesOf, heardBy });
  }

  test("a webhook hears of each game that joins, and people hear of them together", async () => {
    const portal = await watching(5);
    const [hook, chat] = [
      await portal.addChannel(),
      await portal.addChannel({ name: "Chat", kind: "slack" }),
    ];
    for (const game of portal.games.slice(0, 4)) await portal.check(game, CDN_DOWN, CDN_DOWN);
    expect(
      (await portal.noticesOf(hook)).map(({ event, games }) => `${event} ${games.map(({ name }) => name)}`),
    ).toEqual([
      "incident.opened Game 0",
      "incident.joined Game 1",
      "incident.joined Game 2",
      "incident.joined Game 3",
    ]);
    await portal.pass(4);
    expect(await portal.heardBy(chat)).toEqual(["Game 0 is broken"]);
    await portal.pass(1);
    await portal.check(portal.games[4]!, CDN_DOWN, CDN_DOWN);
    await portal.pass(14);
    expect(await portal.heardBy(chat)).toEqual(["Game 0 is broken", "Also: 3 games are broken"]);
    await portal.pass(1);
    await portal.pass(600);
    expect((await portal.heardBy(chat)).slice(2)).toEqual(["Also: Game 4 is broken"]);
  });

  test("of hundreds of games, a webhook is given every one and people get one message", async () => {
    const portal = portalOf(await newMember(platform));
    await portal.addGames(230);
    await portal.schedule({ cadence: { everyMinutes: 5 } });
    for (let step = 0; step < 8; step++) await portal.pass(5);
    await portal.addChannel({ hears: ["stale"] });
    await portal.addChannel({ name: "Chat", kind: "slack", hears: ["stale"] });
    await portal.pass(1);
    expect(await portal.heard()).toEqual([
      "100 games are overdue for a check",
      "Also: 100 games are overdue for a check",
      "Also: 30 games are overdue for a check",
      "230 games are overdue for a check",
    ]);
  });

  test("a channel that is added or switched on during an incident hears that it closes", async () => {
    const portal = await watching(1);
    const off = await portal.addChannel({ name: "Off" });
    const turn = (enabled: boolean) =>
      portal.api.channels.update({ ...portal, ...off, settings: { enabled } });
    await turn(false);
    await portal.check(portal.game, CDN_DOWN, CDN_DOWN);
    await turn(true);
    await portal.pass(1);
    const [late, unconcerned] = [
      await portal.addChannel({ name: "Late" }),
      await portal.addChannel({ name: "Kids", tags: ["kids"] }),
    ];
    await portal.check(portal.game, "playable");
    expect(await Promise.all([off, late, unconcerned].map(portal.heardBy))).toEqual([
      ["Game 0 is broken", "Game 0 has recovered"],
      ["Game 0 has recovered"],
      [],
    ]);
  });

  test("a message is sent again only as far as it is still true", async () => {
    const portal = await watching(2);
    await portal.addChannel();
    const resend = async (index: number) => {
      const { id } = (await portal.outbox())[index]!;
      await inScope(portal.scope, (tx) =>
        tx.update(deliveries).set({ status: "failed" }).where(eq(deliveries.id, id)),
      );
      await portal.api.channels.resend({ ...portal, deliveryId: id });
      return (await portal.outbox())[index]!.notice.title;
    };
    for (const game of portal.games) await portal.check(game, CDN_DOWN, CDN_DOWN);
    await portal.check(portal.game, "playable");
    expect(await resend(0)).toBe("Game 1 is broken");
    await portal.play("playable");
    await expect(resend(0)).rejects.toThrow("Its incident has closed since.");
    expect(await resend(2)).toBe("2 games have recovered");
    await portal.check(portal.game, CDN_DOWN, CDN_DOWN);
    await expect(resend(2)).rejects.toThrow("A game in it is failing again.");
  });
});
