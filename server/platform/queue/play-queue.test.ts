import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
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

  test("a worker takes only the jobs that it has a browser for, within its one limit", async () => {
    await withWorkspace(platform.db, workspaceId, (tx) =>
      platform.queue.add(
        tx,
        (["webkit", "firefox", "chromium"] as const).map((browser) => ({
          kind: "run",
          workspaceId,
          id: browser,
          browser,
        })),
      ),
    );
    const steps: string[] = [];
    async function play({ id }) {
      steps.push(id);
      await sleep(300);
      steps.push("done");
    }
    const stop = await platform.queue.work(1, { browsers: ["firefox"], play, abandon: play });
    await until(() => expect(steps).toHaveLength(4));
    await stop();
    expect([steps[1], steps[3], ...[steps[0], steps[2]].sort()]).toEqual([
      "done",
      "done",
      "chromium",
      "firefox",
    ]);
    expect(await platform.queue.depth()).toMatchObject({ waiting: 1 });
    await withWorkspace(platform.db, workspaceId, (tx) => platform.queue.drop(tx, workspaceId));
    expect(await platform.queue.depth()).toMatchObject({ waiting: 0 });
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

  const addTo = (lane: Lane, ...ids: string[]) =>
    withWorkspace(platform.db, workspaceId, (tx) =>
      platform.queue.add(
        tx,
        ids.map((id) => ({ kind: "run", workspaceId, id })),
        lane,
      ),
    );

  test("deep jobs wait for all others, and those that were asked for go before scheduled ones", async () => {
    await addTo("deep-routine", "night 1", "night 2");
    await addTo("deep", "asked");
    await addTo("routine", "a", "b");
    const { played } = await work();
    await until(() => expect(played).toEqual(["a", "b", "asked", "night 1", "night 2"]));
  });

  test("a deep job that has waited long enough goes next, and then the others have their turn", async () => {
    await addTo("deep-routine", "deep 1", "deep 2");
    await addTo("routine", "a", "b", "c");
    await sleep(3000);
    const played: string[] = [];
    const play = async ({ id }) => void played.push(id);
    onTestFinished(await platform.queue.work(1, { play, abandon: async () => {} }, 3));
    await until(() => expect(played).toHaveLength(5));
    expect([played.slice(0, 3), played.slice(3).sort()]).toEqual([
      ["a", "deep 1", "b"],
      ["c", "deep 2"],
    ]);
  });

  test("confirming jobs that have waited long enough take turns with a busy pipeline's", async () => {
    await addTo("confirm", "confirming 1", "confirming 2");
    await addTo("api", "a", "b", "c");
    const played: string[] = [];
    const play = async ({ id }) => void played.push(id);
    onTestFinished(await platform.queue.work(1, { play, abandon: async () => {} }, 0));
    await until(() => expect(played).toEqual(["a", "confirming 1", "b", "confirming 2", "c"]));
  });

  test("deep jobs leave one of a worker's places to the others", async () => {
    await addTo("deep", "deep 1", "deep 2", "deep 3");
    const played: string[] = [];
    let finish: any;
    const finished = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const stop = await platform.queue.work(3, {
      async play({ id }) {
        played.push(id);
        if (id.startsWith("deep")) await finished;
      },
      abandon: async () => {},
    });
    onTestFinished(() => {
      finish();
      return stop();
    });
    await until(() => expect(played).toHaveLength(2));
    await addTo("routine", "a", "b");
    await until(() => expect(played.toSorted()).toEqual(["a", "b", "deep 1", "deep 2"]));
    finish();
    await until(() => expect(played[4]).toBe("deep 3"));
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
