import { EventEmitter } from "node:events";
import { sql } from "drizzle-orm";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { report, runningRun } from "@/e2e/support/runs";
import { runCheck } from "@/server/agent/run-check";
import { attemptKey } from "@/server/services/evidence/locations";
import { claimRun } from "@/server/services/runs/claim-run";
import { completeRun } from "@/server/services/runs/end-run";
import { getRun } from "@/server/services/runs/get-run";
import { startRun } from "@/server/services/runs/start-run";
import { inScope } from "@/server/services/scope";
import { playRun } from "./play-run";

vi.mock("@/server/agent/run-check");
afterEach(() => void vi.useRealTimers());

const database = DATABASES.at(-1);

describe(`an attempt that meets a fault, on ${database}`, () => {
  const platform = platformOn(database, { PLAYPROOF_LOG_LEVEL: "silent" });

  async function attempt(check) {
    const member = await newMember(platform);
    const { scope } = member;
    const { id } = await runningRun(member);
    const browser = Object.assign(new EventEmitter(), { isConnected: () => true });
    const stop = new AbortController();
    vi.mocked(runCheck).mockImplementation(() => check({ scope, id, browser }));
    const job: any = {
      ...scope,
      signal: stop.signal,
      interrupt: (reason) => stop.abort(reason),
      browsers: { lease: async () => ({ browser, release: async () => {} }) },
    };
    const isRetried = await playRun(job, id).then(
      () => false,
      () => true,
    );
    const { status, verdict } = await getRun(scope, id);
    return { isRetried, status, verdict };
  }

  const afterPause = (ms, verdict) => async () => {
    vi.setSystemTime(Date.now() + ms);
    return report(verdict);
  };
  const failing = (code) => () =>
    Promise.reject(new Error("Failed", { cause: Object.assign(new Error(), { code }) }));
  const RETRIED = { isRetried: true, status: "queued", verdict: null };

  test("a failure seen across a pause is not believed, and a pass is", async () => {
    expect(await attempt(afterPause(60_000, "broken"))).toEqual(RETRIED);
    expect(await attempt(afterPause(60_000, "playable"))).toMatchObject({ verdict: "playable" });
    expect(await attempt(afterPause(0, "broken"))).toMatchObject({ verdict: "broken" });
  });

  test("the agent is given the run's depth and budget, and the last tour's files", async () => {
    const member = await newMember(platform);
    const { scope } = member;
    const toured = await runningRun(member);
    await platform.store.write(`${attemptKey(toured)}/evidence.json`, Buffer.from("the last tour"));
    await completeRun(scope, toured, {
      ...report("broken"),
      coverage: { gameSeconds: 1, places: 1, code: null },
    });
    const { runId } = await startRun(scope, toured.gameId, "manual", { depth: "deep", budgetSeconds: 45 });
    const browser = Object.assign(new EventEmitter(), { isConnected: () => true });
    const browsers = { lease: async () => ({ browser, release: async () => {} }) };
    vi.mocked(runCheck).mockResolvedValue(report("playable"));
    await playRun({ ...scope, signal: new AbortController().signal, browsers } as any, runId);
    const { depth, budgetSeconds, previous, latest } = vi.mocked(runCheck).mock.lastCall![0];
    const read = Buffer.from((await latest!.read("evidence.json"))!).toString();
    expect([depth, budgetSeconds, previous, read]).toEqual(["deep", 45, undefined, "the last tour"]);
  });

  test("a lost database is tried again, and a full store is inconclusive", async () => {
    expect(await attempt(failing("CONNECTION_CLOSED"))).toEqual(RETRIED);
    expect(await attempt(failing("ENOSPC"))).toEqual({
      isRetried: false,
      status: "failed",
      verdict: "inconclusive",
    });
  });

  test("the job outlives an attempt whose run a late worker took", async () => {
    const overtaken = ({ scope, id }) => claimRun(scope, id).then(() => report("playable"));
    expect(await attempt(overtaken)).toEqual({ isRetried: true, status: "running", verdict: null });
  });

  test("a call that a dead browser never answers does not hold the worker", async () => {
    const hanging = async ({ browser }) => {
      await null;
      vi.useFakeTimers({ toFake: ["setTimeout"] });
      browser.emit("disconnected");
      vi.runAllTimers();
      vi.useRealTimers();
      return new Promise(() => {});
    };
    expect(await attempt(hanging)).toEqual(RETRIED);
  });

  test.runIf(database === "PostgreSQL")("a paused process cannot keep its locks", async () => {
    const { scope } = await newMember(platform);
    const shown = await inScope(scope, (tx) => tx.execute(sql`show idle_in_transaction_session_timeout`));
    expect(shown[0]).toEqual({ idle_in_transaction_session_timeout: "30s" });
  });
});
