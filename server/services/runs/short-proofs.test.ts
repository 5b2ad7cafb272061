import { expect, test } from "vitest";
import { HOUR } from "@/core/values/time";
import { newMember, platformOn } from "@/e2e/support/platform";
import { failing, portalOf, showing } from "@/e2e/support/portal";
import { report } from "@/e2e/support/runs";
import { previewSchedule } from "../schedules/preview-schedule";
import { chooseReferences } from "./choose-references";
import { claimRun } from "./claim-run";
import { completeRun } from "./end-run";
import { standingCheck } from "./standing-check";

const platform = platformOn("PGlite");
const SHORT = { ...report("playable"), kind: "short" as const };

async function setUp(settings = {}) {
  const portal = portalOf(await newMember(platform));
  const game = (await portal.addGames(1, settings))[0]!;
  await portal.schedule();
  const full = await portal.check(game, showing());
  async function nextTurn() {
    await portal.pass(60);
    const run = (await claimRun(portal.scope, (await portal.queued())[0]!.id))!;
    return { ...run, fullRunId: (await standingCheck(portal.scope, run))?.id ?? null };
  }
  const status = async () =>
    (await portal.api.games.get({ workspace: portal.workspace, gameId: game.id })).status;
  return { portal, game, full, nextTurn, status };
}

test("scheduled runs rest on the last full check for a day, and are no baseline", async () => {
  const { portal, full, nextTurn } = await setUp();
  const { scope, api, workspace } = portal;
  const first = await nextTurn();
  await completeRun(scope, first, SHORT, portal.now);
  const second = await nextTurn();
  expect([first.fullRunId, second.fullRunId]).toEqual([full.id, full.id]);
  expect(await chooseReferences(scope, second)).toMatchObject({
    baseline: { id: full.id },
    previous: { id: full.id },
  });
  expect(await standingCheck(scope, second, Date.now() + 25 * HOUR)).toBeUndefined();
  for (const other of [
    { trigger: "manual" },
    { trigger: "probe" },
    { depth: "deep" },
    { locale: "de" },
    { target: "https://games.example/new/" },
  ])
    expect(
      await standingCheck(scope, { ...second, ...(other as object) }),
      JSON.stringify(other),
    ).toBeUndefined();
  await expect(api.runs.pin({ workspace, runId: first.id, pinned: true })).rejects.toThrow("short proof");

  await completeRun(scope, second, showing(), portal.now);
  expect((await api.runs.get({ workspace, runId: second.id })).fullRunId).toBeNull();
  expect((await nextTurn()).fullRunId).toBe(second.id);
});

test("a short proof does not undo a failure that a full check has found meanwhile", async () => {
  const { portal, game, nextTurn, status } = await setUp();
  const short = await nextTurn();
  await portal.check(game, failing("crashed"));
  await completeRun(portal.scope, short, SHORT, portal.now);
  expect(await status()).toBe("broken");
  await portal.play(failing("crashed"));
  expect((await nextTurn()).fullRunId).toBeNull();
});

test("no condition follows a short proof, and one that fails brings the full check", async () => {
  const { portal, game, full, nextTurn } = await setUp({ conditions: ["adblock"] });
  await portal.play("playable");
  const short = await nextTurn();
  await completeRun(portal.scope, short, SHORT, portal.now);
  expect([short.fullRunId, await portal.queued()]).toEqual([full.id, []]);
  await portal.check(game, showing());
  await portal.play((run) => (run.condition ? failing("crashed") : showing()));
  expect((await nextTurn()).fullRunId).toBeNull();
});

test("the preview of a schedule names the turn that really comes first, and the measured pace", async () => {
  const portal = portalOf(await newMember(platform));
  const [game] = await portal.addGames(30, { devices: ["desktop", "mobile"] });
  for (const cadence of [
    { everyMinutes: 60 },
    { cron: "0 * * * *", spreadMinutes: 45 },
    { cron: "0 6 * * *", spreadMinutes: 0 },
  ]) {
    const preview = await previewSchedule(
      portal.scope,
      { cadence, timeZone: "UTC", windows: [], covers: { by: "all" } },
      portal.now,
    );
    await portal.schedule({ name: JSON.stringify(cadence), cadence });
    const { nextAt } = (await portal.api.schedules.list({ workspace: portal.workspace })).at(-1)!;
    expect(preview).toMatchObject({ nextAt, games: 30, checks: 60, pace: null });
  }
  await portal.check(game!, "playable");
  const { pace } = await portal.api.schedules.preview({
    workspace: portal.workspace,
    draft: { cadence: { everyMinutes: 60 } },
  });
  expect(pace).toMatchObject({ checks: 1, browsers: platform.config.concurrency });
});
