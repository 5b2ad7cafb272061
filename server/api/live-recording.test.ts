import { createServer } from "node:http";
import { io } from "socket.io-client";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { DATABASES, joinAs, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { listenOnLoopback } from "@/e2e/support/ports";
import { finishedRun } from "@/e2e/support/runs";
import { openPlatform } from "@/server/platform/open-platform";
import { openLine } from "@/server/services/recordings/recording-line";
import { attachLive } from "./live";

const until = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });

describe.each(DATABASES)("a recording's socket, on %s", (database) => {
  const platform = platformOn(database);
  let origin: string;
  let worker = platform;
  let owner: Member;
  let gameId: string;

  beforeAll(async () => {
    const server = createServer();
    const close = attachLive(server, platform);
    origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
    if (database === "PostgreSQL") worker = await openPlatform(platform.config);
    owner = await newMember(platform);
    ({ gameId } = await finishedRun(owner, "playable"));
    return async () => {
      await close();
      if (worker !== platform) await worker.close();
    };
  });

  function connect({ cookie }: Member) {
    const socket = io(origin, {
      extraHeaders: { cookie, origin },
      transports: ["websocket"],
      forceNew: true,
    });
    onTestFinished(() => void socket.close());
    const heard: any[] = [];
    socket.onAny((_name, message) => heard.push(message));
    return { socket, heard };
  }

  /** Starts one, and takes the worker's end of its line. */
  async function record(member: Member) {
    const add = vi.spyOn(platform.queue, "add");
    const client = connect(member);
    client.socket.emit("record", { workspace: owner.workspace, gameId });
    await until(() => expect(add).toHaveBeenCalled());
    const { id } = add.mock.calls[0]![1] as { id: string };
    add.mockRestore();
    const told: any[] = [];
    const line = openLine(worker, id, "worker", (message) => told.push(message));
    onTestFinished(line.close);
    await until(() => expect(told).toContainEqual({ type: "present" }));
    const inputs = () => told.flatMap(({ input }) => input ?? []);
    return { ...client, id, line, told, inputs };
  }

  test("a viewer and another workspace cannot start one", async () => {
    const stranger = await newMember(platform);
    for (const [who, workspace, error] of [
      [await joinAs(owner, "viewer"), owner.workspace, "This needs the member role or a higher one."],
      [stranger, owner.workspace, "There is no such workspace."],
      [stranger, stranger.workspace, "There is no such game."],
    ] as const) {
      const { socket, heard } = connect(who);
      socket.emit("record", { workspace, gameId });
      await until(() => expect(heard).toEqual([{ type: "ended", error }]));
    }
  });

  test("only its own socket drives and sees it, in order, and leaving ends it", async () => {
    const { socket, heard, id, line, told, inputs } = await record(await joinAs(owner, "member"));
    const other = connect(owner);
    other.socket.emit("input", { type: "text", text: "not theirs" });
    const watch = () =>
      other.socket.emitWithAck("watch", { workspace: owner.workspace, runId: id, pictures: true });
    expect(await watch()).toMatchObject({ ok: false });

    const typed = [..."open sesame"].map((text) => ({ type: "text", text }));
    for (const input of [{ type: "click", x: 2, y: 0 }, { type: "text", text: "x".repeat(501) }, ...typed])
      socket.emit("input", input);
    await until(() => expect(inputs()).toEqual(typed));
    const long = { type: "template", source: "パ".repeat(9000) } as const;
    await line.send(long);
    await until(() => expect(heard).toMatchObject([{ type: "refused" }, { type: "refused" }, long]));
    await until(() => {
      worker.bus.showPicture(id, Buffer.from("jpeg"));
      expect(heard).toContainEqual(Buffer.from("jpeg"));
    });
    await watch();
    expect(other.heard).toEqual([]);
    socket.close();
    await until(() => expect(told).toContainEqual({ type: "left" }));
  });

  test("a flood of inputs ends it, and so does losing the role", async () => {
    const member = await joinAs(owner, "member");
    const [flooded, demoted] = [await record(owner), await record(member)];
    for (let count = 0; count < 300; count++) flooded.socket.emit("input", { type: "key", key: "Enter" });
    await owner.api.members.changeRole({ workspace: owner.workspace, userId: member.id, role: "viewer" });
    await until(() => expect(flooded.heard.at(-1).error).toContain("too fast"));
    await until(() => expect(demoted.heard.at(-1).error).toContain("Your access has changed"));
    for (const { told } of [flooded, demoted])
      await until(() => expect(told).toContainEqual({ type: "left" }));
  });
});
