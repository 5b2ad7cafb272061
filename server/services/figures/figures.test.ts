import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import type { Verdict } from "@/core/evidence/report";
import { runs } from "@/db/schema/runs";
import { DATABASES, newMember, platformOn } from "@/e2e/support/platform";
import { failing, portalOf } from "@/e2e/support/portal";
import { report } from "@/e2e/support/runs";
import { handleMetrics } from "@/server/api/handlers/metrics";
import { readMetrics } from "../metrics/read-metrics";
import { inScope } from "../scope";

const TOKEN = "a-long-enough-metrics-token";

function timed(verdict: Verdict, firstFrameMs: number) {
  const base = report(verdict);
  return { ...base, metrics: { ...base.metrics, firstFrameMs, frameMsMedian: 16.7 } };
}

describe.each(DATABASES)("dashboards, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_METRICS_TOKEN: TOKEN });

  async function busyPortal() {
    const portal = portalOf(await newMember(platform));
    const [puzzle] = await portal.addGames(1, { tags: ["puzzle"], name: '=HYPERLINK("x"), 50%' });
    const [racer, wall] = await portal.addGames(2);
    await portal.schedule();
    await portal.check(puzzle!, failing("frozen"), "playable");
    for (const ms of [500, 1000, 4000]) await portal.check(puzzle!, timed("playable", ms));
    await portal.check(racer!, failing("crashed"), failing("crashed"));
    portal.now += 600_000;
    await portal.check(racer!, timed("degraded", 9000));
    await portal.check(racer!, failing("crashed"), failing("crashed"));
    await portal.check(wall!, failing("bot-wall", [], "inconclusive"));
    return portal;
  }

  test("the figures agree with the runs that a click leads to, and outlive them", async () => {
    const { api, workspace, scope } = await busyPortal();
    const figures = await api.dashboard.figures({ workspace, range: "24h" });
    expect(figures).toMatchObject({
      total: {
        playable: 3,
        degraded: 1,
        broken: 3,
        inconclusive: 1,
        playableShare: 4 / 7,
        frameP50: expect.closeTo(16.7, 0),
      },
      findings: [
        { code: "crashed", runs: 2 },
        { code: "bot-wall", runs: 1 },
        { code: "frozen", runs: 1 },
      ],
      flaky: [{ name: expect.stringContaining("50%"), flakes: 1 }],
      incidents: { opened: 2, open: 1, recoveryMs: 600_000 },
    });
    const count = async (filter: object) => (await api.runs.list({ workspace, ...filter })).runs.length;
    for (const { from, to, broken } of figures.periods.slice(-3))
      expect(await count({ from, to, verdict: "broken" })).toBe(broken);
    expect(
      await Promise.all(
        [{ finding: "crashed" }, { flaky: true }, { tag: "puzzle" }, { device: "mobile" }].map(count),
      ),
    ).toEqual([2, 1, 4, 0]);

    await inScope(scope, (tx) => tx.delete(runs));
    expect(await api.dashboard.figures({ workspace, range: "90d", tag: "puzzle" })).toMatchObject({
      total: {
        playable: 3,
        broken: 1,
        loadP50: expect.closeTo(500, -1.5),
        loadP95: expect.closeTo(4000, -2.4),
      },
      incidents: { opened: 0, recoveryMs: null },
    });
    expect((await api.dashboard.figures({ workspace, device: "mobile" })).total.playableShare).toBeNull();
  });

  test("a figure's list leaves out what the figure does: conditions, trials, waiting runs and deleted games", async () => {
    const portal = await busyPortal();
    const { api, workspace } = portal;
    const [picky] = await portal.addGames(1, { conditions: ["adblock"] });
    await portal.check(picky!, "playable", failing("ad-blocked"));
    await portal.end(
      (await api.templates.try({ workspace, gameId: picky!.id, source: "steps:\n  - press: Space\n" })).runId,
      "broken",
    );
    const [, racer] = (await api.catalogue.search({ workspace })).games;
    await api.games.delete({ workspace, gameId: racer!.id });

    const { total, incidents } = await api.dashboard.figures({ workspace });
    expect(total).toMatchObject({ playable: 4, degraded: 0, broken: 1, inconclusive: 1 });
    const listed = async (filter = {}) =>
      (await api.runs.list({ workspace, from: total.from, counted: true, ...filter })).runs.length;
    expect([await listed(), await listed({ conclusive: true }), await listed({ verdict: "broken" })]).toEqual(
      [6, 5, 1],
    );
    expect(
      (await api.incidents.list({ workspace, from: total.from, kind: "broken" })).incidents,
    ).toHaveLength(incidents.opened);
    expect(await readMetrics(platform)).toContain(
      `playproof_runs_total{workspace="${workspace}",verdict="broken"} 3`,
    );
  });

  test("project and tag figures follow games that are tagged, moved, imported and deleted", async () => {
    const portal = await busyPortal();
    const { api, workspace } = portal;
    const [puzzle, racer, wall] = (await api.catalogue.search({ workspace })).games;
    const other = await api.projects.create({ workspace, name: "Other" });
    const filters = [
      { tag: "puzzle" },
      { projectId: puzzle!.projectId },
      { projectId: other.id, tag: "puzzle" },
      { projectId: puzzle!.projectId, range: "24h" as const },
    ];
    const expectBroken = async (...counts: number[]) => {
      for (const [index, filter] of filters.entries()) {
        const figures = await api.dashboard.figures({ workspace, ...filter });
        expect(figures.total.broken).toBe(counts[index]);
        // A search that lets all through is summed game by game.
        expect(figures).toEqual(await api.dashboard.figures({ workspace, ...filter, search: "example" }));
      }
    };
    await api.catalogue.tag({ workspace, gameIds: [racer!.id, wall!.id], add: ["puzzle"] });
    await api.catalogue.move({ workspace, gameIds: [racer!.id], projectId: other.id });
    await expectBroken(3, 1, 2, 1);
    await api.games.update({ workspace, gameId: puzzle!.id, settings: { tags: [] } });
    await api.catalogue.import({ workspace, list: { text: `url,project\n${wall!.target},Other\n` } });
    await portal.check(wall!, failing("crashed"), failing("crashed"));
    await api.games.delete({ workspace, gameId: racer!.id });
    await expectBroken(1, 1, 1, 1);
  });

  test("the wall has the worst first, counts what it filters, and is playable only on every device", async () => {
    const portal = await busyPortal();
    const { api, workspace } = portal;
    const [both] = await portal.addGames(30);
    await portal.check(both!, "playable");
    await api.games.update({ workspace, gameId: both!.id, settings: { devices: ["desktop", "mobile"] } });
    const wall = await api.dashboard.wall({ workspace });
    expect(wall).toMatchObject({
      pages: 2,
      counts: { broken: 1, inconclusive: 1, unchecked: 30, playable: 1, stale: 0 },
    });
    expect(wall.games.slice(0, 3).map(({ status }) => status)).toEqual([
      "broken",
      "inconclusive",
      "unchecked",
    ]);
    const last = await api.dashboard.wall({ workspace, page: 9 });
    expect(new Set([...wall.games, ...last.games].map(({ id }) => id)).size).toBe(33);
    expect((await api.dashboard.wall({ workspace, status: "broken" })).games).toMatchObject([
      { name: "Game 1" },
    ]);
    expect((await api.dashboard.wall({ workspace, search: "%" })).counts).toMatchObject({
      playable: 1,
      unchecked: 0,
    });
  });

  test("exports are safe in a spreadsheet, and metrics need the operator's token", async () => {
    const { api, workspace } = await busyPortal();
    const rowsOf = async (csv: Promise<{ text: string }>): Promise<any[]> =>
      parse((await csv).text, { bom: true, columns: true });
    const all = await rowsOf(api.runs.csv({ workspace, tag: "puzzle" }));
    expect(all.map(({ trigger }) => trigger).join()).toBe("manual,manual,manual,manual,confirmation");
    expect(all[0]).toMatchObject({ gameName: `'=HYPERLINK("x"), 50%`, firstFrameMs: "4000", flaky: "false" });
    expect(await rowsOf(api.dashboard.wallCsv({ workspace, status: "playable" }))).toMatchObject([
      { name: all[0].gameName, tags: "puzzle" },
    ]);
    expect(await rowsOf(api.incidents.csv({ workspace }))).toMatchObject([
      { outcome: "" },
      { title: "Game 1 was broken" },
    ]);
    expect(await rowsOf(api.dashboard.figuresCsv({ workspace }))).toHaveLength(7);

    const scrape = (token: string, config = platform.config) =>
      handleMetrics(
        new Request("http://localhost/api/metrics", { headers: { authorization: `Bearer ${token}` } }),
        { ...platform, config },
      );
    expect((await scrape("wrong")).status).toBe(401);
    expect((await scrape("", { ...platform.config, metricsToken: undefined })).status).toBe(404);
    expect((await (await scrape(TOKEN)).text()).split("\n")).toEqual(
      expect.arrayContaining([
        `playproof_games{workspace="${workspace}",status="broken"} 1`,
        `playproof_runs_total{workspace="${workspace}",verdict="broken"} 3`,
        `playproof_incidents_open{workspace="${workspace}",kind="broken"} 1`,
      ]),
    );
  });
});
