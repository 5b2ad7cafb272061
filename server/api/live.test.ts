import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { io, type Socket } from "socket.io-client";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { cookieFor } from "@/e2e/support/members";
import { apiFor, DATABASES, joinAs, newMember, platformOn } from "@/e2e/support/platform";
import { listenOnLoopback } from "@/e2e/support/ports";
import { progress, recordsSaying, runningRun } from "@/e2e/support/runs";
import { RunRecorder } from "@/server/jobs/run-recorder";
import { openPlatform } from "@/server/platform/open-platform";
import { endSession } from "@/server/services/accounts/sessions";
import { recordEvents } from "@/server/services/runs/record-events";
import { attachLive } from "./live";
import { sessionUser } from "./request";

const until = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });

describe.each(DATABASES)("live events, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_PROGRESS_INTERVAL_MS: "60000" });
  let url: string;

  beforeAll(async () => {
    const server = createServer();
    const close = attachLive(server, platform);
    url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
    return close;
  });

  async function connect(extraHeaders: Record<string, string>) {
    const socket: Socket = io(url, {
      extraHeaders,
      transports: ["websocket"],
      reconnection: false,
      forceNew: true,
    });
    onTestFinished(() => void socket.close());
    const heard: any[][] = [];
    socket.onAny((...message) => heard.push(message));
    await new Promise<void>((resolve, reject) =>
      socket.once("connect", resolve).once("connect_error", reject),
    );
    const got = (name: string) => heard.filter(([event]) => event === name).map((message) => message.at(-1));
    return { socket, heard, got };
  }

  test("a socket needs a session and our own origin", async () => {
    const { cookie } = await newMember(platform);
    await expect(connect({ origin: url })).rejects.toThrow("Sign in first.");
    await expect(connect({ cookie, origin: "http://127.0.0.1:1" })).rejects.toThrow();
    await expect(connect({ cookie })).rejects.toThrow();
    expect((await connect({ cookie, origin: url })).socket.connected).toBe(true);
  });

  test("another workspace cannot join a run's rooms, and hears nothing of it", async () => {
    const [owner, stranger] = [await newMember(platform), await newMember(platform)];
    const run = await runningRun(owner);
    const own = await connect({ cookie: owner.cookie, origin: url });
    const other = await connect({ cookie: stranger.cookie, origin: url });
    await own.socket.emitWithAck("watch", { workspace: owner.workspace, runId: run.id });
    for (const { workspace } of [owner, stranger]) {
      expect(
        await other.socket.emitWithAck("watch", { workspace, runId: run.id, pictures: true }),
      ).toMatchObject({ ok: false });
    }
    await recordEvents(owner.scope, run, recordsSaying("Secret"));
    platform.bus.showPicture(run.id, Buffer.from("jpeg"));
    await until(() => expect(own.got("progress")).toHaveLength(1));
    // Anything sent to this socket would arrive before the reply does.
    expect(await other.socket.emitWithAck("watch", "nonsense")).toMatchObject({ ok: false });
    expect(other.heard).toEqual([]);
  });

  test("a viewer hears every kind of a run's event, and can send nothing about it but a watch", async () => {
    const source = readFileSync(new URL("./live.ts", import.meta.url), "utf8");
    const named = (pattern: RegExp) => [...source.matchAll(pattern)].map(([, name]) => name).sort();
    expect(named(/socket\.on\("(\w+)"/g), "each needs a test as another workspace").toEqual(["watch"]);
    const owner = await newMember(platform);
    const run = await runningRun(owner);
    const [viewer, stranger] = [await joinAs(owner, "viewer"), await newMember(platform)];
    const [own, other] = await Promise.all(
      [viewer, stranger].map(({ cookie }) => connect({ cookie, origin: url })),
    );
    const request = { workspace: owner.workspace, runId: run.id, pictures: true };
    for (const { socket } of [own!, other!]) await socket.emitWithAck("watch", request);
    await recordEvents(owner.scope, run, recordsSaying("Secret"));
    await until(() => {
      platform.bus.showPicture(run.id, new Uint8Array(1));
      expect([...new Set(own!.heard.map(([name]) => name))].sort()).toEqual(named(/\.emit\("(\w+)"/g));
    });
    await other!.socket.emitWithAck("watch", request);
    expect(other!.heard).toEqual([]);
  });

  test("signing out, a new password, a removal and leaving close the right sockets, from any process", async () => {
    const elsewhere = database === "PGlite" ? platform : await openPlatform(platform.config);
    if (elsewhere !== platform) onTestFinished(elsewhere.close);
    const owner = await newMember(platform);
    const { workspace } = owner;
    const { id: runId } = await runningRun(owner);
    const watching = async (cookie: string) => {
      const { socket } = await connect({ cookie, origin: url });
      expect(await socket.emitWithAck("watch", { workspace, runId })).toMatchObject({ ok: true });
      return socket;
    };
    const as = (cookie: string) => apiFor(elsewhere, { cookie });
    const [removed, leaving] = [await joinAs(owner, "viewer"), await joinAs(owner, "viewer")];
    const [laptop, phone] = [await cookieFor(platform, owner.id), await cookieFor(platform, owner.id)];
    const endings: [string, () => Promise<unknown>][] = [
      [laptop, async () => endSession(elsewhere, (await sessionUser(platform, laptop))!.sessionId)],
      [
        phone,
        async () =>
          (await as(owner.cookie)).account.changePassword({ current: "", password: "a long new password" }),
      ],
      [
        removed.cookie,
        async () => (await as(owner.cookie)).members.remove({ workspace, userId: removed.id }),
      ],
      [leaving.cookie, async () => (await as(leaving.cookie)).workspaces.leave({ workspace })],
    ];
    const kept = await watching(owner.cookie);
    for (const [cookie, end] of endings) {
      const socket = await watching(cookie);
      await end();
      await until(() => expect(socket.connected).toBe(false));
    }
    expect(await kept.emitWithAck("watch", { workspace, runId })).toMatchObject({ ok: true });
    await expect(connect({ cookie: laptop, origin: url })).rejects.toThrow("Sign in first.");
  });

  test("the first hint is there at once, and a client that comes back gets exactly what it missed", async () => {
    const member = await newMember(platform);
    const run = await runningRun(member);
    const request = { workspace: member.workspace, runId: run.id };
    const say = (message: string) =>
      recordEvents(member.scope, run, [{ type: "progress", progress: progress({ message }) }]);

    const first = await connect({ cookie: member.cookie, origin: url });
    expect((await first.socket.emitWithAck("watch", request)).events).toMatchObject([
      { testId: run.id, seq: 1, hint: "thinking", message: "Waiting for a browser", elapsedMs: 0 },
    ]);
    await say("Heard live");
    await until(() => expect(first.got("progress")).toMatchObject([{ seq: 2, message: "Heard live" }]));
    first.socket.close();
    await say("Missed");
    await say("Missed too");

    const second = await connect({ cookie: member.cookie, origin: url });
    expect((await second.socket.emitWithAck("watch", { ...request, afterSeq: 2 })).events).toMatchObject([
      { seq: 3, message: "Missed" },
      { seq: 4, message: "Missed too" },
    ]);
  });

  test("a recorder throttles progress, stores records as they come, and sends pictures to those who ask", async () => {
    const member = await newMember(platform);
    const run = await runningRun(member);
    const request = { workspace: member.workspace, runId: run.id };
    const plain = await connect({ cookie: member.cookie, origin: url });
    const pictured = await connect({ cookie: member.cookie, origin: url });
    await plain.socket.emitWithAck("watch", request);
    await pictured.socket.emitWithAck("watch", { ...request, pictures: true });

    const recorder = new RunRecorder(member.scope, run);
    recorder.record({ type: "progress", progress: progress() });
    for (let step = 0; step < 50; step++)
      recorder.record({ type: "progress", progress: progress({ status: "in_progress" }) });
    recorder.record({ type: "progress", progress: progress({ status: "completed" }) });
    await until(() =>
      expect(plain.got("progress").map(({ status }) => status)).toEqual(["started", "completed"]),
    );

    recorder.record(recordsSaying("Pressed Space")[1]!);
    await until(async () => expect((await member.api.runs.get(request)).records?.actions).toHaveLength(1));
    await until(() => {
      recorder.record({ type: "picture", jpeg: new Uint8Array([1, 2, 3]) });
      expect([...pictured.got("picture")[0]]).toEqual([1, 2, 3]);
    });
    expect(plain.got("changed")).toContain(run.id);
    expect(plain.got("picture")).toEqual([]);

    await member.api.runs.cancel(request);
    recorder.record({ type: "progress", progress: progress({ phase: "discovery" }) });
    await recorder.close();
    expect(recorder.lost.aborted).toBe(true);
    expect((await member.api.runs.get(request)).events).toHaveLength(3);
  });
});
