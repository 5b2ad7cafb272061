import { describe, expect, test } from "vitest";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { finishedRun, GAME_URL, recordsSaying, report, runningRun } from "@/e2e/support/runs";
import { claimReplay } from "../replays/claim-replay";
import { abandonReplay, completeReplay } from "../replays/end-replay";
import { chooseReferences } from "./choose-references";
import { claimRun } from "./claim-run";
import { abandonRun, completeRun, failRun, releaseRun } from "./end-run";
import { getRun } from "./get-run";
import { recordEvents } from "./record-events";

describe.each(DATABASES)("runs, on %s", (database) => {
  const platform = platformOn(database);

  test("records are stored as they happen, and a control found again is updated", async () => {
    const member = await newMember(platform);
    const run = await runningRun(member);
    await recordEvents(member.scope, run, recordsSaying("Pressed Space"));
    const control = { kind: "key" as const, input: "Space", confidence: 99, evidence: ["frames/2.webp"] };
    await recordEvents(member.scope, run, [{ type: "control", control }]);

    const view = await getRun(member.scope, run.id);
    expect(view.records).toMatchObject({
      actions: [{ action: "Pressed Space", elapsedMs: 13 }],
      decisions: [{ decision: "Pressed Space", confidence: 80.5 }],
      controls: [control],
    });
    expect(view.events[1]?.evidence?.screenshotUrl).toBe(`${view.evidenceUrl}/frames/1.webp`);
    expect(new Date(view.createdAt).toISOString()).toBe(view.createdAt);
  });

  test("any text that a game prints can be stored", async () => {
    const member = await newMember(platform);
    const run = await runningRun(member);
    const text = `nul \0 half \ud83d whole 🎮 '); -- ${"\u0001🎮".repeat(5000)}`;
    expect(await recordEvents(member.scope, run, recordsSaying(text))).toBe(true);
    expect(await completeRun(member.scope, run, report("broken", text))).toBe(true);
    const view = await getRun(member.scope, run.id);
    for (const stored of [view.summary, view.report?.summary, view.events[1]?.message]) {
      expect(stored).toMatch(/^nul \ufffd half \ufffd whole 🎮 '\); --/u);
    }
  });

  test("a worker given up for dead cannot write over its successor", async () => {
    const member = await newMember(platform);
    const { scope } = member;
    const first = await runningRun(member);
    await recordEvents(scope, first, recordsSaying("First"));
    const second = (await claimRun(scope, first.id))!;

    expect(await recordEvents(scope, first, recordsSaying("Late"))).toBe(false);
    expect(await completeRun(scope, first, report("broken"))).toBe(false);
    expect(await failRun(scope, first, "Late")).toBe(false);
    expect(await releaseRun(scope, first)).toBe(false);
    await recordEvents(scope, second, recordsSaying("Second"));
    const during = await getRun(scope, first.id);
    expect(during.records?.actions.map(({ action }) => action)).toEqual(["Second"]);
    expect(during.events.map(({ seq }) => seq)).toEqual([1, 2, 3]);
    expect(during.evidenceUrl).toMatch(/attempt-2$/);

    expect(await completeRun(scope, second, report("playable"))).toBe(true);
    expect(await claimRun(scope, first.id)).toBeUndefined();
    expect(await abandonRun(scope, first.id)).toBe(false);
    expect(await getRun(scope, first.id)).toMatchObject({ status: "completed", verdict: "playable" });
  });

  test("a cancel is final for a queued or a running run, and too late for a finished one", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const { runId } = await api.games.checkUrl({ workspace, url: GAME_URL });
    await api.runs.cancel({ workspace, runId });
    await api.runs.cancel({ workspace, runId });
    expect(await claimRun(scope, runId)).toBeUndefined();

    const running = await runningRun(member);
    await api.runs.cancel({ workspace, runId: running.id });
    expect(await completeRun(scope, running, report("playable"))).toBe(false);
    expect(await getRun(scope, running.id)).toMatchObject({ status: "cancelled", verdict: null });

    const finished = await finishedRun(member, "playable");
    await expect(api.runs.cancel({ workspace, runId: finished.id })).rejects.toThrow("already ended");
  });

  test("a run that the queue gave up is inconclusive, never broken", async () => {
    const member = await newMember(platform);
    const run = await runningRun(member);
    await abandonRun(member.scope, run.id);
    expect(await getRun(member.scope, run.id)).toMatchObject({ status: "failed", verdict: "inconclusive" });
  });

  test("the baseline is the pinned run, or else the last playable one, of the same address and device", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const references = async (settings = { device: "desktop" }, url = GAME_URL) => {
      const run = await runningRun(member, settings, url);
      const { baseline, previous } = await chooseReferences(scope, run);
      expect((await getRun(scope, run.id)).baselineRunId).toBe(baseline?.id ?? null);
      return [baseline?.id, previous?.id];
    };
    const pin = (runId: string, pinned = true) => api.runs.pin({ workspace, runId, pinned });

    expect(await references()).toEqual([undefined, undefined]);
    const oldest = await finishedRun(member, "playable");
    const older = await finishedRun(member, "playable");
    const last = await finishedRun(member, "playable");
    const degraded = await finishedRun(member, "degraded");
    const others = [await finishedRun(member, "broken"), await finishedRun(member, "inconclusive")];
    const mobile = await finishedRun(member, "playable", { device: "mobile" });
    expect(await references()).toEqual([last.id, degraded.id]);

    await pin(older.id);
    await pin(oldest.id);
    expect(await references()).toEqual([oldest.id, degraded.id]);
    expect(await references({ device: "mobile" })).toEqual([mobile.id, mobile.id]);
    await pin(oldest.id, false);
    expect(await references()).toEqual([last.id, degraded.id]);
    for (const run of [degraded, ...others]) await expect(pin(run.id)).rejects.toThrow("Only a playable run");

    await pin(oldest.id);
    await api.games.update({ workspace, gameId: last.gameId, url: `${GAME_URL}v2/`, settings: {} });
    expect(await references({ device: "desktop" }, `${GAME_URL}v2/`)).toEqual([undefined, undefined]);
  });

  test("a replay needs a report, is queued once, and is fenced like a run", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    await expect(api.runs.replay({ workspace, runId: (await runningRun(member)).id })).rejects.toThrow(
      "has a report",
    );

    const { id: runId } = await finishedRun(member, "broken");
    const [{ replayId }, again] = await Promise.all([
      api.runs.replay({ workspace, runId }),
      api.runs.replay({ workspace, runId }),
    ]);
    expect(again.replayId).toBe(replayId);
    const [first, second] = [(await claimReplay(scope, replayId))!, (await claimReplay(scope, replayId))!];
    const result = { summary: "", original: null, replayed: null, clip: null };
    await completeReplay(scope, first.replay, { ...result, outcome: "different" });
    await completeReplay(scope, second.replay, { ...result, outcome: "same" });
    await abandonReplay(scope, replayId);
    expect((await getRun(scope, runId)).replay).toMatchObject({
      status: "completed",
      result: { outcome: "same" },
    });
  });

  test("pages of runs neither skip nor repeat, and a game's history is its latest twenty", async () => {
    const { api, workspace } = await newMember(platform);
    const newestFirst: string[] = [];
    for (let count = 0; count < 27; count++)
      newestFirst.unshift((await api.games.checkUrl({ workspace, url: GAME_URL })).runId);
    const first = await api.runs.list({ workspace });
    await api.games.checkSample({ workspace, sample: "working" });
    const second = await api.runs.list({ workspace, cursor: first.nextCursor });
    expect([...first.runs, ...second.runs].map(({ id }) => id)).toEqual(newestFirst);
    expect(second.nextCursor).toBeNull();
    const [sample, game] = await api.games.list({ workspace });
    expect(game?.history.map(({ id }) => id)).toEqual(newestFirst.slice(0, 20));
    expect(sample).toMatchObject({ isSample: true, history: [{ status: "queued" }] });
  });
});
