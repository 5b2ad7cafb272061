import { simpleParser } from "mailparser";
import sharp from "sharp";
import { SMTPServer } from "smtp-server";
import { Webhook } from "standardwebhooks";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY, MINUTE } from "@/core/values/time";
import { dump } from "@/e2e/access/world";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY, portalOf } from "@/e2e/support/portal";
import { listenOnLoopback } from "@/e2e/support/ports";
import { asDiscord, asSlack, discordForm, startReceiver } from "@/e2e/support/receivers";
import { handleAlertPicture } from "@/server/api/handlers/alert-picture";
import { startMonitoring } from "@/server/jobs/start-monitoring";
import { attemptKey } from "../evidence/locations";
import { openAlertPicture } from "./alert-picture";
import { deliverDue } from "./deliver-due";

const NAME = "<!channel> @everyone [win](https://x.example) <b>&&&&&&&&&&&&&&&&&&&&&&&&&&";
const CRASH = failing("crashed", [`<img src=x> ${"*<&".repeat(900)}`]);
const FAULT = {
  stack: [{ file: "src/level.ts", line: 112, function: "<!here>" }],
  steps: ["Press Space", "Wait 2 s"],
};
Object.assign(CRASH.findings[0]!, FAULT);
const WEBP = await sharp({ create: { width: 40, height: 30, channels: 3, background: "red" } })
  .webp()
  .toBuffer();

const mails: any[] = [];
const smtp = new SMTPServer({
  authOptional: true,
  disabledCommands: ["STARTTLS"],
  onRcptTo: ({ address }: any, _session: any, done: any) =>
    done(address.startsWith("gone") ? Object.assign(new Error("No such user"), { responseCode: 550 }) : null),
  onData: (stream: any, _session: any, done: any) =>
    simpleParser(stream).then((mail: any) => done(null, String(mails.push(mail)))),
});
const SMTP_URL = `smtp://127.0.0.1:${await listenOnLoopback(smtp.server)}`;
afterAll(() => smtp.close());

describe.each(DATABASES)("alert messages, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_ALLOW_PRIVATE: "127.0.0.1", SMTP_URL });
  const fetchPicture = (url: string) => handleAlertPicture(new Request(url), platform);

  /** A game has broken, and a channel of this kind has that in its outbox. */
  async function alerted(kind: string, answer?: Parameters<typeof startReceiver>[0], address?: string) {
    const server = await startReceiver(answer);
    onTestFinished(server.close);
    const portal = portalOf(await newMember(platform));
    const [game] = await portal.addGames(1, { name: NAME });
    await portal.schedule({ cadence: MONTHS_AWAY });
    const channel = await portal.addChannel({ kind, address: address ?? server.url });
    await portal.check(game!, CRASH);
    const run = await portal.end((await portal.queued())[0]!.id, CRASH);
    await platform.store.write(`${attemptKey(run)}/frames/1.webp`, WEBP);
    const deliver = (minutes = 0) => {
      portal.now += minutes * MINUTE;
      return deliverDue(portal.scope, () => portal.now);
    };
    const link = `http://localhost:3000/${portal.workspace}/incidents/${(await portal.incidents())[0]!.id}`;
    const log = async () => (await portal.api.channels.deliveries(portal)).deliveries;
    return { portal, game: game!, server, ...channel, deliver, link, log };
  }

  test("a webhook is signed, sent once by two senders, and shows its picture for a week", async () => {
    const { portal, game, server, secret, deliver, link } = await alerted("webhook");
    await portal.check(game, "playable");
    await Promise.all([deliver(), deliver()]);
    const events = server.received.map(
      ({ body, headers }) => new Webhook(secret!).verify(body, headers as any) as any,
    );
    expect(events).toMatchObject([
      {
        type: "incident.opened",
        data: { url: link, games: [{ id: game.id, name: NAME, reason: CRASH.summary }] },
      },
      { type: "incident.closed", data: { incident: { outcome: "recovered" } } },
    ]);
    const { pictureUrl } = events[0].data;
    expect((await sharp(await (await fetchPicture(pictureUrl)).arrayBuffer()).metadata()).format).toBe(
      "jpeg",
    );
    expect((await fetchPicture(pictureUrl.replace("v1.", "v1.A"))).status).toBe(404);
    expect(await openAlertPicture(platform, pictureUrl.split("/").at(-1), Date.now() + 7 * DAY)).toBeNull();
    const stored = JSON.stringify([await dump(portal), await portal.api.channels.list(portal)]);
    for (const hidden of [secret!, "s3cret"]) expect(stored).not.toContain(hidden);
  });

  test("an alert says where the error is thrown and how to see it, and the recovery does not", async () => {
    const { portal, game, server, deliver } = await alerted("webhook");
    await portal.check(game, "playable");
    await deliver();
    const [opened, closed] = server.json().map(({ data }) => data);
    expect(opened.games).toMatchObject([FAULT]);
    expect(opened.text).toContain(
      "Thrown at: <!here> (src/level.ts:112)\nTo see it: 1. Press Space; 2. Wait 2 s\nOther games",
    );
    expect(JSON.stringify(closed)).not.toContain("level.ts");
  });

  test("a failing channel is tried again under the same id, in order, and no sooner than it asks", async () => {
    const { portal, game, server, deliver, log } = await alerted("webhook");
    await portal.check(game, "playable");
    server.replies.push(
      { status: 503, body: "Cannot POST /hook/s3cret\0" },
      { status: 429, headers: { "retry-after": "600" } },
    );
    await deliver();
    expect((await log())[1]).toMatchObject({
      status: "pending",
      attempts: 1,
      error: "The server answered 503. Cannot POST /hook/…",
    });
    for (const minutes of [0, 1, 9]) await deliver(minutes);
    expect(server.received).toHaveLength(2);
    await deliver(1);
    expect(server.json().map(({ type }) => type.slice(9))).toEqual(["opened", "opened", "opened", "closed"]);
    expect(new Set(server.received.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
    expect(await log()).toMatchObject([{ status: "sent" }, { status: "sent", attempts: 3, error: null }]);
  });

  test("a message whose sender stalls is taken over, and one that never arrives is given up after a day", async () => {
    let release = (_reply: { status: number }) => {};
    const { portal, server, deliver, log } = await alerted(
      "webhook",
      () => new Promise((resolve) => (release = resolve)),
    );
    const stalled = deliver();
    await vi.waitFor(() => expect(server.received).toHaveLength(1), 20_000);
    server.replies.push(...Array(4).fill({ status: 500 }), {
      status: 302,
      headers: { location: server.url },
    });
    await deliver(1);
    expect(server.received).toHaveLength(1);
    for (const minutes of [3, 10, 10, 10, 24 * 60]) await deliver(minutes);
    const [failed] = await log();
    expect(failed).toMatchObject({
      status: "failed",
      error: "The server answered 302. Redirects are not followed.",
    });

    await portal.api.channels.resend({ ...portal, deliveryId: failed!.id });
    server.replies.push({ status: 200 });
    await deliver(10);
    release({ status: 410 });
    await stalled;
    expect(await log()).toMatchObject([{ status: "sent" }]);
  });

  test("Slack gets a game's words as plain text, with the picture if it can fetch it", async () => {
    const { server, deliver, link, log } = await alerted("slack", asSlack(fetchPicture));
    await deliver();
    expect(server.json()).toHaveLength(1);
    expect(server.json()[0].blocks.map(({ type }: any) => type)).toContain("image");
    expect(String(server.received[0]!.body).match(/<[^>]*>/g)).toEqual([`<${link}|Open in Playproof>`]);

    const hidden = await alerted(
      "slack",
      asSlack(async () => new Response(null, { status: 404 })),
    );
    await hidden.deliver();
    expect([...(await log()), ...(await hidden.log())]).toMatchObject([
      { status: "sent" },
      { status: "sent" },
    ]);
  });

  test("Discord gets the picture as a file, and no mention, link or markup from a game", async () => {
    const { server, deliver, link, log } = await alerted("discord", asDiscord);
    await deliver();
    const { payload, file } = await discordForm(server.received[0]!);
    expect(payload).toMatchObject({
      allowed_mentions: { parse: [] },
      embeds: [{ description: expect.stringContaining(link), image: { url: `attachment://${file!.name}` } }],
    });
    expect(
      (payload.embeds[0].title + payload.embeds[0].description).replace(link, "").replace(/\\./g, ""),
    ).not.toMatch(/[<@*[]|:\/\//);
    expect(await log()).toMatchObject([{ status: "sent" }]);
  });

  test("mail has the reason, the picture and the link, and a refused recipient is not tried again", async () => {
    const { deliver, link } = await alerted("mail", undefined, "Ada@example.com; bo@example.com");
    await deliver();
    const mail = mails.pop();
    expect(mail).toMatchObject({
      subject: `[Playproof] ${NAME} is broken`,
      to: { text: "ada@example.com, bo@example.com" },
      attachments: [{ contentType: "image/jpeg" }],
    });
    expect(mail.text).toContain(`${CRASH.summary}\n`);
    expect(mail.html).toContain(`href="${link}"`);
    expect(mail.html).not.toMatch(/<b>|<img src=x/);

    const gone = await alerted("mail", undefined, "gone@example.com");
    await gone.deliver();
    expect(await gone.log()).toMatchObject([
      { status: "failed", error: expect.stringContaining("No such user") },
    ]);

    const some = await alerted("mail", undefined, "ada@example.com, gone@example.com");
    await some.deliver();
    expect(await some.log()).toMatchObject([
      { status: "failed", error: expect.stringContaining("refused gone@example.com") },
    ]);
    expect(mails.pop().subject).toContain("is broken");
  });

  test("many incidents at once reach a chat as one digest, and a steady stream is paced", async () => {
    const { portal, server, deliver } = await alerted("slack", asSlack(fetchPicture));
    const games = await portal.addGames(12);
    await portal.pass(0);
    for (const [index, game] of games.entries()) {
      await portal.check(game, "broken", "broken");
      if (index >= 2) await deliver(0.1);
    }
    expect(server.received).toHaveLength(6);
    await deliver(10);
    const titles = server.json().map(({ text }) => text);
    expect([titles.length, titles[0], titles[1], titles[6]]).toEqual([
      7,
      "4 incident updates",
      "Game 4 is broken",
      "4 incident updates",
    ]);
  });

  test("the test button says what happened, and an address that may not be reached is refused", async () => {
    const { portal, server, channelId, log } = await alerted("slack", asSlack(fetchPicture));
    const { api, workspace } = portal;
    server.replies.push({ status: 404, body: "no_service" });
    expect(await api.channels.test({ workspace, channelId })).toEqual({
      error: "The server answered 404. no_service",
    });
    expect((await api.channels.list({ workspace })).channels[0]!.lastError).toContain("no_service");
    expect(await api.channels.test({ workspace, channelId })).toEqual({ error: null });

    const strict = {
      ...portal.scope,
      platform: { ...platform, config: { ...platform.config, allowPrivate: [] } },
    };
    await deliverDue(strict);
    expect((await log()).at(-1)!.error).toContain("is a private address");
    expect(server.received).toHaveLength(2);
    await expect(
      portal.addChannel({ name: "Near", address: server.url.replace("127.0.0.1", "[::1]") }),
    ).rejects.toThrow("private address");
    await expect(portal.addChannel({ name: "File", address: "file:///hook" })).rejects.toThrow(
      "whole address",
    );
    await expect(portal.addChannel({ name: "Mail", kind: "mail", address: "ada" })).rejects.toThrow(
      "not an email address",
    );
    await api.channels.update({ workspace, channelId, settings: { enabled: false } });
    expect((await log()).at(-1)).toMatchObject({ status: "failed", error: "The channel was switched off." });
  });

  test("a running process queues what is due, empties the outbox, and then sends its heartbeat", async () => {
    const { portal, server } = await alerted("webhook");
    portal.now -= DAY;
    await portal.schedule({ name: "Overdue" });
    const stop = await startMonitoring({
      ...platform,
      config: { ...platform.config, heartbeatUrl: `${server.url}/beat` },
    });
    onTestFinished(stop);
    await vi.waitFor(
      () => expect(server.received.map(({ method }) => method).sort()).toEqual(["GET", "POST"]),
      30_000,
    );
    expect(await portal.queued()).toMatchObject([{ trigger: "schedule" }]);
  });
});
