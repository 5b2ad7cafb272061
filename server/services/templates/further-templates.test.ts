import { describe, expect, test } from "vitest";
import type { Report, Verdict } from "@/core/evidence/report";
import { DAY } from "@/core/values/time";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { dismissal, LOBBY, proposing } from "@/e2e/support/patches";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { failing, MONTHS_AWAY } from "@/e2e/support/portal";
import { restAs } from "@/e2e/support/rest";
import { pruneRuns } from "../retention/prune-runs";
import { chooseReferences } from "../runs/choose-references";
import { claimRun } from "../runs/claim-run";
import { startRun } from "../runs/start-run";

type Ending = Verdict | Report;
const STEP = failing("step-failed");

describe.each(DATABASES)("further templates, on %s", (database) => {
  const platform = platformOn(database);

  async function setUp() {
    const portal = await lobbyPortal(platform);
    const { api, workspace, scope, game } = portal;
    const { id: shopId } = await api.templates.create({ workspace, name: "Shop", source: LOBBY });
    const shop = { workspace, gameId: game.id, templateId: shopId };
    await api.templates.addFurther(shop);
    await portal.schedule({ cadence: MONTHS_AWAY });
    return Object.assign(portal, {
      shop,
      async both(main: Ending, further: Ending) {
        const { runIds } = await startRun(scope, game.id);
        await portal.play((run) => (run.furtherTemplateId ? further : main));
        return runIds as [string, string];
      },
      open: async () =>
        (await portal.incidents()).flatMap(({ closedAt, cause }) => (closedAt ? [] : cause)).sort(),
    });
  }

  test("a check has a run for each template, and only the main one has conditions and figures", async () => {
    const portal = await setUp();
    const { api, workspace, game, templateId, shop } = portal;
    const rest = await restAs(portal);
    const { body } = await rest("POST /runs", { gameId: game.id, conditions: ["adblock"] });
    expect(body.runs).toMatchObject([
      { templateId, furtherTemplateName: null, conditions: ["adblock"] },
      { templateId: shop.templateId, furtherTemplateName: "Shop", conditions: [] },
    ]);
    await portal.play("playable");
    expect((await api.runs.list({ workspace })).runs).toHaveLength(3);
    expect((await api.runs.list({ workspace, counted: true })).runs).toHaveLength(1);
    expect((await rest(`GET /games/${game.id}/template`)).body).toMatchObject({
      templateId,
      further: [{ name: "Shop", latest: [{ verdict: "playable", runId: body.runs[1].id }] }],
    });
  });

  test("each has its own status and incident, which the other's pass does not end", async () => {
    const portal = await setUp();
    const { api, workspace, game } = portal;
    const shopFails = 'With the template "Shop": It fails with step-failed.';
    await portal.both("playable", STEP);
    expect(await api.games.get({ workspace, gameId: game.id })).toMatchObject({
      status: "broken",
      failingUnder: [{ furtherTemplateName: "Shop" }],
    });
    expect(await portal.open()).toEqual([shopFails]);
    await portal.both(STEP, STEP);
    expect(await portal.open()).toEqual(["It fails with step-failed.", shopFails]);
    await portal.both(STEP, "playable");
    expect(await portal.open()).toEqual(["It fails with step-failed."]);
    await portal.both("playable", "playable");
    expect([await portal.status(), await portal.open()]).toEqual(["playable", []]);
  });

  test("a host that is down is one incident", async () => {
    const portal = await setUp();
    const down = failing("unreachable", ["HTTP 503"]);
    await portal.both(down, down);
    await portal.both(down, down);
    expect(await portal.open()).toEqual(["games.example is down or failing."]);
  });

  test("each has its own baseline and pin, which retention keeps", async () => {
    const portal = await setUp();
    const { api, workspace, scope, game } = portal;
    const baselines = async () => {
      const { runIds } = await startRun(scope, game.id);
      const claimed = await Promise.all(runIds.map((id) => claimRun(scope, id)));
      return Promise.all(claimed.map(async (run) => (await chooseReferences(scope, run!)).baseline?.id));
    };
    const first = await portal.both("playable", "playable");
    const second = await portal.both("playable", "inconclusive");
    await api.workspaces.setRetention({ workspace, days: 30 });
    await pruneRuns(scope, Date.now() + 40 * DAY);
    expect(await baselines()).toEqual([second[0], first[1]]);
    for (const runId of [second[0], first[1]]) await api.runs.pin({ workspace, runId, pinned: true });
    await portal.both("playable", "playable");
    expect(await baselines()).toEqual([second[0], first[1]]);
  });

  test("a patch goes to the template that needs it, and its approval checks that one again", async () => {
    const portal = await setUp();
    await portal.both("playable", proposing(dismissal("review")));
    expect(await portal.patch()).toMatchObject({ templateId: portal.shop.templateId, status: "pending" });
    await portal.review("approve");
    expect(await portal.queued()).toMatchObject([{ furtherTemplateName: "Shop", templateVersion: 2 }]);
  });

  test("one that is removed no longer counts, and leaves its incident", async () => {
    const portal = await setUp();
    await portal.both("playable", STEP);
    await portal.api.templates.removeFurther(portal.shop);
    await portal.pass(1);
    expect([await portal.status(), await portal.open()]).toEqual(["playable", []]);
  });

  test("a game has a template once, and keeps its further ones when the main one changes", async () => {
    const { api, workspace, game, templateId, shop } = await setUp();
    const chosen = () => api.templates.ofGame({ workspace, gameId: game.id });
    await expect(api.templates.addFurther({ ...shop, templateId })).rejects.toThrow("main template");
    await expect(api.templates.delete({ workspace, templateId: shop.templateId })).rejects.toThrow(
      "still use",
    );
    await api.catalogue.setTemplate({ workspace, gameIds: [game.id], templateId: null });
    expect(await chosen()).toMatchObject({ templateId: null, further: [{ name: "Shop" }] });
    await api.catalogue.setTemplate({ workspace, gameIds: [game.id], templateId: shop.templateId });
    expect(await chosen()).toMatchObject({ templateId: shop.templateId, further: [] });
  });
});
