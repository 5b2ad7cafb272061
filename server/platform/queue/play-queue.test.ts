import { randomUUID } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { withWorkspace } from "@/db/with-workspace";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { probeDatabase } from "../database/probe-database";
import type { Lane } from "./fair-order";

const until = (check: () => void) => vi.waitFor(check, { timeout: 45_000 });

describe.each(DATABASES)("the queue, on %s", (database) => {
  const platform = platformOn(database);
  const workspaceId = randomUUID();
  const add = (id: string, commits = true) =>
    withWorkspace(platform.db, workspaceId, async (tx) => {
      await platform.queue.add(tx, { kind: "run", workspaceId, id });
      if (!commits) tx.rollback();
    });

  async function work(play: (id: string) => void = () => {}) {
    const seen = { played: [] as string[], abandoned: [] as string[] };
    const stop = await platform.queue.work(1, {
      async play({ id }) {
        seen.played.push(id);
        play(id);
      },
      async abandon({ id }) {
        seen.abandoned.push(id);
      },
    });
    onTestFinished(stop);
    return seen;
  }

  test("jobs wait for a worker, come in order, and exist only if their transaction commits", async () => {
    await add("first");
    await expect(add("rolled back", false)).rejects.toThrow();
    await add("second");
    const { played } = await work();
    await add("third");
    await until(() => expect(played).toEqual(["first", "second", "third"]));
  });

  test("a run by hand goes first and a confirming run next, and then workspaces take turns", async () => {
    const addFor = (workspaceId: string, lane: Lane, ...ids: string[]) =>
      withWorkspace(platform.db, workspaceId, (tx) =>
        platform.queue.add(
          tx,
          ids.map((id) => ({ kind: "run", workspaceId, id })),
          lane,
        ),
      );
    await addFor(workspaceId, "routine", "a1", "a2", "a3");
    await addFor(workspaceId, "routine", "a4");
    await addFor(randomUUID(), "routine", "b1", "b2");
    await addFor(workspaceId, "confirm", "confirming");
    await addFor(workspaceId, "hand", "by hand");
    const { played } = await work();
    await until(() => expect(played).toEqual(["by hand", "confirming", "a1", "b1", "a2", "b2", "a3", "a4"]));
  });

  test("a job that keeps failing is tried three times, and then given up", async () => {
    const seen = await work(() => {
      throw new Error("Interrupted");
    });
    await add("unlucky");
    await until(() => expect(seen.abandoned).toEqual(["unlucky"]));
    expect(seen.played).toEqual(["unlucky", "unlucky", "unlucky"]);
  });

  test("a job that a stopping worker gives back loses none of its three tries", async () => {
    await add("deployed over");
    let giveBack: any;
    const stop = await platform.queue.work(1, {
      play: () =>
        new Promise((_, reject) => {
          giveBack = reject;
        }),
      abandon: async () => {},
    });
    await until(() => expect(giveBack).toBeDefined());
    const stopped = stop();
    giveBack(new Error("Stopping"));
    await stopped;
    const seen = await work(() => {
      throw new Error("Interrupted");
    });
    await until(() => expect(seen.abandoned).toEqual(["deployed over"]));
    expect(seen.played).toHaveLength(3);
  });

  test("the probe passes a database in use, and gives a fix for one that is not there", async () => {
    const { config } = platform;
    expect(await probeDatabase(config)).toMatchObject({ ok: true });
    const missing = config.databaseUrl
      ? { databaseUrl: `${config.databaseUrl}_missing` }
      : { dataDir: `${config.dataDir}/secrets.json/data` };
    expect(await probeDatabase({ ...config, ...missing })).toMatchObject({
      ok: false,
      fix: expect.stringMatching(config.databaseUrl ? /Create the database/ : /PLAYPROOF_DATA_DIR/),
    });
  });
});
