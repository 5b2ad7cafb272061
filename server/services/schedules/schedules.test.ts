import { createHash } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { iso, MINUTE } from "@/core/values/time";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { startReceiver } from "@/e2e/support/receivers";
import { attemptKey } from "../evidence/locations";
import { getGame } from "../games/list-games";
import { tick } from "../monitors/tick";
import { probeDue } from "../probes/probe-due";
import { updateSchedule } from "./save-schedule";

describe.each(DATABASES)("schedules, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_ALLOW_PRIVATE: "127.0.0.1" });
  const newPortal = async () => portalOf(await newMember(platform));

  test("500 games are each queued once in the hour, spread out, however many schedulers run", async () => {
    const portal = await newPortal();
    await portal.addGames(500);
    await portal.schedule();
    const totals = [0];
    for (let step = 0; step < 6; step++) {
      portal.now += 10 * MINUTE;
      // Their clocks differ a little, as machines' do.
      await Promise.all([0, -5000, -10_000].map((skew) => tick(portal.scope, portal.now + skew)));
      totals.push((await portal.queued()).length);
    }
    expect(Math.max(...totals.slice(1).map((total, step) => total - totals[step]!))).toBeLessThan(130);
    await portal.pass(180);
    const queued = await portal.queued();
    expect([queued.length, new Set(queued.map(({ gameId }) => gameId)).size]).toEqual([500, 500]);
    expect(await platform.queue.depth()).toMatchObject({ waiting: 500, playing: 0 });
  });

  test("a scheduler that dies before it commits leaves the check due, and downtime costs one catch-up", async () => {
    const portal = await newPortal();
    await portal.addGames(1, { devices: ["desktop", "mobile"] });
    await portal.schedule();
    await portal.schedule({ name: "The same games again", cadence: { cron: "0 * * * *" } });
    const queue = { ...platform.queue, add: () => Promise.reject(new Error("Killed")) };
    await expect(
      tick({ ...portal.scope, platform: { ...platform, queue } }, portal.now + 600 * MINUTE),
    ).rejects.toThrow("Killed");
    expect(await portal.queued()).toEqual([]);

    await portal.pass(600);
    expect((await portal.queued()).map(({ device, trigger }) => `${trigger} ${device}`).sort()).toEqual([
      "schedule desktop",
      "schedule mobile",
    ]);
    for (const { nextAt } of await portal.api.schedules.list(portal))
      expect(nextAt! > iso(portal.now)).toBe(true);
  });

  test("a schedule covers games by tag, project or list, as they come and go", async () => {
    const portal = await newPortal();
    const { api, workspace } = portal;
    const [listed, untagged] = await portal.addGames(2);
    const { id: projectId } = await api.projects.create({ workspace, name: "Kids" });
    await portal.schedule({ name: "Tag", covers: { by: "tags", tags: ["Puzzle"] } });
    await portal.schedule({ name: "Project", covers: { by: "project", projectId } });
    const covers = { by: "games" as const, gameIds: [listed!.id] };
    const scheduleId = await portal.schedule({ name: "List", covers });
    await portal.addGames(2, { tags: ["puzzle"] });
    await portal.addGames(3, { projectId });
    await api.catalogue.tag({ workspace, gameIds: [untagged!.id], add: ["puzzle"] });
    const counts = async () => (await api.schedules.list({ workspace })).map(({ gameCount }) => gameCount);
    await portal.pass(0);
    expect(await counts()).toEqual([3, 3, 1]);
    await api.catalogue.tag({ workspace, gameIds: [untagged!.id], remove: ["puzzle"] });
    await api.games.delete({ workspace, gameId: listed!.id });
    await portal.pass(60);
    expect(await counts()).toEqual([2, 3, 0]);
    expect(await portal.queued()).toHaveLength(5);
    covers.gameIds.push(untagged!.id);
    await api.schedules.update({ workspace, scheduleId, settings: { covers } });
    expect(await counts()).toEqual([2, 3, 1]);
  });

  test("nothing is queued while paused or in maintenance, not even a catch-up", async () => {
    const portal = await newPortal();
    const { api, workspace, scope } = portal;
    await portal.addGames(1);
    const wall = (minutes: number) => iso(portal.now + minutes * MINUTE).slice(0, 16);
    const scheduleId = await portal.schedule({ windows: [{ from: wall(120), to: wall(300) }] });
    await portal.pass(200);
    expect(await portal.queued()).toEqual([]);
    await portal.pass(160);
    expect(await portal.queued()).toHaveLength(1);
    await portal.play("playable");

    await updateSchedule(scope, scheduleId, { paused: true }, portal.now);
    await portal.pass(600);
    expect(await portal.queued()).toEqual([]);
    await updateSchedule(scope, scheduleId, { paused: false }, portal.now);
    await portal.pass(60);
    expect(await portal.queued()).toHaveLength(1);
    expect(await api.schedules.run({ workspace, scheduleId })).toEqual({ queued: 0 });
    await portal.play("playable");
    expect(await api.schedules.run({ workspace, scheduleId })).toEqual({ queued: 1 });
  });

  test("a game is stale when its check is late, with no scheduler running, until it has a verdict", async () => {
    const portal = await newPortal();
    const [game] = await portal.addGames(1);
    const status = async () => (await getGame(portal.scope, game!.id, portal.now)).status;
    const scheduleId = await portal.schedule();
    expect(await status()).toBe("unchecked");
    await portal.check(game!, "playable");
    portal.now += 29 * MINUTE;
    expect(await status()).toBe("playable");
    portal.now += 62 * MINUTE;
    expect(await status()).toBe("stale");
    await updateSchedule(portal.scope, scheduleId, { cadence: { everyMinutes: 120 } }, portal.now);
    await portal.pass(0);
    expect(await status()).toBe("stale");
    await portal.play("playable");
    expect(await status()).toBe("playable");
  });

  test("bad settings are refused in plain words", async () => {
    const { api, workspace } = await newPortal();
    const cadence = { everyMinutes: 60 };
    const refusals: [object, string][] = [
      [{ cadence: { everyMinutes: 1 } }, "from 5 to"],
      [{ cadence: { cron: "* * * * *" } }, "at least 5 minutes apart"],
      [{ cadence: { cron: "0 0 30 2 *" } }, "cannot be used"],
      [{ cadence: { everyMinutes: 7.5 } }, "whole number"],
      [{ cadence: { cron: "@daily", spreadMinutes: -1 } }, "The spread"],
      [{ windows: [{ from: "", to: "" }] }, "as a date and time"],
      [{ windows: [{ days: [], start: "01:00", end: "02:00" }] }, "at least one day"],
      [{ windows: [{ days: [1], start: "25:00", end: "02:00" }] }, "as a time"],
      [{ cadence: { cron: "0 0 29 2 *" } }, "once a year"],
      [{ timeZone: "Mars/Olympus" }, "not a time zone"],
      [{ windows: [{ from: "2030-01-02T00:00", to: "2030-01-01T00:00" }] }, "must end after"],
      [{ windows: [{ days: [0, 1, 2, 3, 4, 5, 6], start: "00:00", end: "00:00" }] }, "leave no time"],
    ];
    for (const [settings, words] of refusals) {
      const error = await api.schedules
        .create({ workspace, settings: { name: "Bad", cadence, ...settings } })
        .catch((thrown) => thrown);
      // Only the first issue reaches the user.
      expect(error.cause?.issues?.[0].message ?? error.message).toContain(words);
    }
    expect(await api.schedules.list({ workspace })).toEqual([]);
  });

  test("the probe starts one run for each change of a game's own files, and keeps its credentials at home", async () => {
    const files: Record<string, string> = { "/game.js": "v1" };
    let visits = 0;
    const cdn = await startReceiver(() => ({ status: 200, body: "art" }));
    const host = await startReceiver(({ url, headers }) => {
      if (url === "/") return { status: 200, body: `A page made for visit ${visits++}` };
      if (url === "/art.png") return { status: 302, headers: { location: cdn.url } };
      const body = files[url];
      if (!body) return { status: 404 };
      return headers["if-none-match"] === body
        ? { status: 304 }
        : { status: 200, headers: { etag: body }, body };
    });
    for (const server of [cdn, host]) onTestFinished(server.close);
    const portal = await newPortal();
    const target = `http://${host.host}/`;
    const [game] = await portal.addGames(1, { target });
    const credentials = { headers: [{ name: "x-key", value: "open" }], cookies: [], basicAuth: null };
    await portal.api.games.setCredentials({ workspace: portal.workspace, gameId: game!.id, credentials });
    await portal.schedule({ cadence: MONTHS_AWAY, probeMinutes: 5 });

    const file = (path: string, type: string, text = "", outside = false) => ({
      ...{ url: new URL(path, target).href, type, outside, state: "loaded", status: 200, bytes: 9 },
      sha256: createHash("sha256").update(text).digest("hex"),
    });
    const saveEvidence = (run: Parameters<typeof attemptKey>[0]) => {
      const resources = [
        file("/", "document"),
        file("/game.js", "script", files["/game.js"]),
        file("/art.png", "image", "art"),
        file("/api/score", "fetch"),
        file("/ads.js", "script", "", true),
      ];
      return platform.store.write(
        `${attemptKey(run)}/evidence.json`,
        Buffer.from(JSON.stringify({ resources })),
      );
    };
    const probe = async () => {
      portal.now += 5 * MINUTE;
      await Promise.all([probeDue(portal.scope, portal.now), probeDue(portal.scope, portal.now)]);
      const queued = await portal.queued();
      for (const { id } of queued) await saveEvidence(await portal.end(id, "playable"));
      return queued.map(({ trigger }) => trigger).join();
    };
    await saveEvidence(await portal.check(game!, "playable"));

    // The page differs at every visit, which takes two runs to learn.
    expect([await probe(), await probe(), await probe(), await probe()]).toEqual(["probe", "probe", "", ""]);
    files["/game.js"] = "v2";
    expect([await probe(), await probe()]).toEqual(["probe", ""]);
    delete files["/game.js"];
    expect([await probe(), await probe()]).toEqual(["probe", ""]);

    expect(new Set(host.received.map(({ url }) => url))).toEqual(new Set(["/", "/game.js", "/art.png"]));
    const asked = host.received
      .filter(({ url }) => url === "/game.js")
      .map(({ headers }) => headers["if-none-match"]);
    expect(asked).toEqual([undefined, "v1", "v1", "v1", "v1", "v2", "v2", undefined]);
    expect(host.received.every(({ headers }) => headers["x-key"] === "open")).toBe(true);
    expect(cdn.received.map(({ headers }) => headers["x-key"])).toEqual(Array(8).fill(undefined));
  });
});
