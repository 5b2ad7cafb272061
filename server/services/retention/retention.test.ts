import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { DAY } from "@/core/values/time";
import { runEvents } from "@/db/schema/run-records";
import { runs } from "@/db/schema/runs";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { dismissal, proposing } from "@/e2e/support/patches";
import { DATABASES, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { portalOf } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { finishedRun } from "@/e2e/support/runs";
import { sweepFolders } from "../evidence/discard-folders";
import { attemptKey } from "../evidence/locations";
import { inScope } from "../scope";
import { setRetention } from "./manage-retention";
import { pruneRuns, pruningScopes } from "./prune-runs";

const LATER = Date.now() + 40 * DAY;

async function pruned({ scope }: Member, now = LATER) {
  await Promise.all([pruneRuns(scope, now), pruneRuns(scope, now)]);
  const rows = await inScope(scope, (tx) => tx.select().from(runs).orderBy(runs.createdAt));
  return rows.filter(({ prunedAt }) => prunedAt).map(({ id }) => id);
}

describe.each(DATABASES)("retention on %s", (database) => {
  const platform = platformOn(database);
  const keeping30Days = async (member: Member) => {
    await member.api.workspaces.setRetention({ workspace: member.workspace, days: 30 });
    await member.api.workspaces.setThinning({ workspace: member.workspace, days: null });
    return member;
  };

  test("keeps everything with no limit and no thinning, and with a limit an old run says that its evidence is gone", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const [old, last] = [await finishedRun(member, "playable"), await finishedRun(member, "playable")];
    for (const run of [old, last])
      await platform.store.write(`${attemptKey(run)}/frames/1.webp`, Buffer.from("x"));
    const visited = async () => (await pruningScopes(platform)).map(({ workspaceId }) => workspaceId);
    await api.workspaces.setThinning({ workspace, days: null });
    expect(await visited()).not.toContain(scope.workspaceId);
    expect(await pruned(member)).toEqual([]);

    await keeping30Days(member);
    const { total } = await api.dashboard.figures({ workspace });
    expect(await visited()).toContain(scope.workspaceId);
    expect(await pruned(member, Date.now() + 29 * DAY)).toEqual([]);
    expect(await pruned(member)).toEqual([old.id]);
    // As the next process would, after a crash.
    await sweepFolders(platform, LATER);
    expect(await platform.store.read(`${attemptKey(old)}/frames/1.webp`)).toBeNull();
    expect(await platform.store.read(`${attemptKey(last)}/frames/1.webp`)).not.toBeNull();
    expect(await inScope(scope, (tx) => tx.$count(runEvents, eq(runEvents.runId, old.id)))).toBe(0);
    expect(total).toMatchObject({ playable: 2 });
    expect((await api.dashboard.figures({ workspace })).total).toEqual(total);

    const input = { workspace, runId: old.id };
    expect(await api.runs.get(input)).toMatchObject({
      verdict: "playable",
      report: null,
      thumbnail: null,
      records: null,
    });
    await expect(api.runs.replay(input)).rejects.toThrow(/deleted because of its age.*replayed/);
    await expect(api.runs.pin({ ...input, pinned: true })).rejects.toThrow(/deleted because of its age/);
    await expect(api.shares.create(input)).rejects.toThrow(/deleted because of its age/);
    const rest = await restAs(member);
    expect((await rest(`GET /runs/${old.id}`)).body).toMatchObject({
      verdict: "playable",
      prunedAt: expect.any(String),
    });
    expect((await rest(`GET /runs/${old.id}/evidence?path=frames/1.webp`)).body.error.message).toMatch(
      /its age/,
    );
  });

  test("by default, an old day keeps its last pass on each device, and every failure", async () => {
    const member = await newMember(platform);
    const { api, workspace, scope } = member;
    const game = (await portalOf(member).addGames(1))[0]!;
    const history = [
      ["01T01:00", "playable", "desktop", "thinned"],
      ["01T02:00", "broken", "desktop", "kept"],
      ["01T03:00", "broken", "desktop", "kept"],
      ["01T04:00", "playable", "mobile", "kept"],
      ["01T05:00", "degraded", "desktop", "thinned"],
      ["01T06:00", "degraded", "desktop", "kept"],
      ["01T23:59", "playable", "desktop", "kept"],
      ["02T00:00", "playable", "desktop", "thinned"],
      ["02T01:00", "playable", "desktop", "kept"],
      ["09T01:00", "playable", "desktop", "young"],
      ["09T02:00", "playable", "desktop", "kept"],
      ["09T03:00", "playable", "mobile", "kept"],
    ] as const;
    const rows = history.map(([time, verdict, device]) => ({
      gameId: game.id,
      target: game.target,
      status: "completed" as const,
      createdAt: `2026-03-${time}:00Z`,
      verdict,
      device,
    }));
    const stored = await inScope(scope, (tx) => tx.insert(runs).values(rows).returning());
    const marked = (...marks: string[]) =>
      stored.filter((_, at) => marks.includes(history[at]![3])).map(({ id }) => id);

    expect(await api.workspaces.thinning({ workspace })).toEqual({ days: 7 });
    expect((await pruningScopes(platform)).map(({ workspaceId }) => workspaceId)).toContain(
      scope.workspaceId,
    );
    expect(await pruned(member, Date.parse("2026-03-10"))).toEqual(marked("thinned"));
    expect(await pruned(member, Date.parse("2026-03-20"))).toEqual(marked("thinned", "young"));
    await expect(
      api.workspaces.setThinning({ workspace, days: 1, seen: { days: 30 } }),
    ).rejects.toMatchObject({ code: "CONFLICT" });
  });

  test("keeps baselines, shared runs, and an incident's runs while it is open", async () => {
    const portal = portalOf(await keeping30Days(await newMember(platform)));
    const { api, workspace } = portal;
    const game = (await portal.addGames(1))[0]!;
    await portal.schedule();
    const check = async (...endings: any[]) => (await (portal.check as any)(game, ...endings)).id;
    const [pinned, shared, spare] = [
      await check("playable"),
      await check("playable"),
      await check("playable"),
    ];
    const [playable, degraded] = [await check("playable"), await check("degraded")];
    await portal.play("degraded");
    await api.runs.pin({ workspace, runId: pinned, pinned: true });
    await api.shares.create({ workspace, runId: shared });
    portal.now = Date.now();
    const broken = await check("broken", "broken");
    const stillBroken = await check("broken");
    await portal.play("broken");
    await check("broken");
    await portal.play("broken");
    const first = await pruned(portal);
    expect(first).toContain(spare);
    for (const id of [pinned, shared, playable, broken, stillBroken]) expect(first).not.toContain(id);
    const passing = await inScope(portal.scope, (tx) =>
      tx.select().from(runs).where(eq(runs.verdict, "degraded")),
    );
    expect(passing.some(({ prunedAt }) => !prunedAt)).toBe(true);

    await check("playable");
    await portal.play("playable");
    await check("playable");
    expect(await pruned(portal)).toEqual(expect.arrayContaining([playable, degraded, broken, stillBroken]));
    expect((await portal.incidents()).map(({ pictureUrl }) => pictureUrl)).toEqual([null]);
  });

  test("keeps a patch's run until it is reviewed", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace } = await keeping30Days(portal);
    const [game] = await api.games.list({ workspace });
    const { id } = await portal.check(game as any, proposing(dismissal("review")));
    await portal.play("playable");
    await portal.check(game as any, "playable");
    expect(await pruned(portal)).not.toContain(id);
    const [patchId] = (await api.runs.get({ workspace, runId: id })).patchIds;
    await api.patches.reject({ workspace, patchId: patchId! });
    expect(await pruned(portal)).toContain(id);
    expect((await api.patches.get({ workspace, patchId: patchId! })).evidence).toMatchObject({
      before: null,
      after: null,
    });
  });

  test("the operator's limit applies to many batches, and cannot be exceeded", async () => {
    const member = await newMember(platform);
    const scope = {
      ...member.scope,
      platform: { ...platform, config: { ...platform.config, retentionDays: 7 } },
    };
    const game = (await portalOf(member).addGames(1))[0]!;
    const row = {
      gameId: game.id,
      target: game.target,
      status: "cancelled" as const,
      createdAt: new Date().toISOString(),
    };
    await inScope(scope, (tx) =>
      tx.insert(runs).values([...Array(250).fill(row), { ...row, status: "queued" }]),
    );
    await expect(setRetention(scope, 8)).rejects.toThrow(/at most 7 days/);
    expect(await pruned({ ...member, scope })).toHaveLength(250);
  });
});
