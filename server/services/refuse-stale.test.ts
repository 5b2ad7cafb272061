import { describe, expect, test } from "vitest";
import { NO_LIMITS } from "@/core/model/workspace-model";
import { lobbyPortal } from "@/e2e/support/patched-portal";
import { LOBBY } from "@/e2e/support/patches";
import { DATABASES, joinAs, newMember, platformOn } from "@/e2e/support/platform";
import { MONTHS_AWAY } from "@/e2e/support/portal";

const STALE = "changed elsewhere while you were editing";

describe.each(DATABASES)("a save from a form that is out of date, on %s", (database) => {
  const platform = platformOn(database, { PLAYPROOF_MODEL: "openai/house", PLAYPROOF_MODEL_KEY: "sk-house" });

  test("is refused if it would replace what its author has not seen", async () => {
    const portal = await lobbyPortal(platform);
    const { api, workspace, game, templateId } = portal;
    const [gameId, projectId] = [game.id, game.projectId];
    const scheduleId = await portal.schedule({ name: "Rare", cadence: MONTHS_AWAY });
    const { channelId } = await portal.addChannel({ name: "Extra" });
    const template = { workspace, templateId, source: LOBBY, baseVersion: 1 };
    const { name: templateName } = await api.templates.get(template);
    const { name: projectName } = (await api.projects.list({ workspace }))[0]!;
    const renames: [string, (name: string, seen: { name: string }) => Promise<unknown>][] = [
      [game.name, (name, seen) => api.games.update({ workspace, gameId, settings: { name }, seen })],

      ["Rare", (name, seen) => api.schedules.update({ workspace, scheduleId, settings: { name }, seen })],
      ["Extra", (name, seen) => api.channels.update({ workspace, channelId, settings: { name }, seen })],
      [projectName, (name, seen) => api.projects.rename({ workspace, projectId, name, seen })],
      ["Studio", (name, seen) => api.workspaces.rename({ workspace, name, seen })],
      [templateName, (name, seen) => api.templates.save({ ...template, name, seen })],
    ];
    for (const [name, rename] of renames) {
      await rename("First", { name });
      await expect(rename("Second", { name })).rejects.toThrow(`${STALE}: name (now “First”).`);
      await rename("First", { name });
      await rename("Second", { name: "First" });
    }
    await expect(
      api.games.checkUrl({ workspace, url: game.target, settings: { tags: ["b"] }, seen: { tags: ["a"] } }),
    ).rejects.toThrow(`${STALE}: tags (now empty).`);
    await expect(
      api.catalogue.setTemplate({
        workspace,
        gameIds: [gameId],
        templateId: null,
        seen: { templateId: null },
      }),
    ).rejects.toThrow(`${STALE}: template.`);
    await api.workspaces.setRetention({ workspace, days: 90 });
    await expect(api.workspaces.setRetention({ workspace, days: 7, seen: { days: null } })).rejects.toThrow(
      STALE,
    );
    const admin = await joinAs(portal, "admin");
    await expect(
      api.members.changeRole({ workspace, userId: admin.id, role: "viewer", seen: { role: "member" } }),
    ).rejects.toThrow(`${STALE}: role (now “admin”).`);
  });

  test("lets one of two saves at the same moment through", async () => {
    const { api, workspace, game } = await lobbyPortal(platform);
    const saves = await Promise.allSettled(
      ["a", "b"].map((tag) =>
        api.games.update({ workspace, gameId: game.id, settings: { tags: [tag] }, seen: { tags: [] } }),
      ),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("changes only the policy's settings that it names", async () => {
    const { api, workspace } = await newMember(platform);
    await api.healing.savePolicy({ workspace, overrides: { autopilot: false, max_auto_changes: 2 } });
    const saved = await api.healing.savePolicy({
      workspace,
      overrides: { min_confidence: 0.9 },
      seen: { min_confidence: null, max_auto_changes: 2 },
    });
    expect(saved.overrides).toEqual({ autopilot: false, min_confidence: 0.9 });
    await expect(
      api.healing.savePolicy({ workspace, overrides: { autopilot: true }, seen: { autopilot: null } }),
    ).rejects.toThrow("autopilot (now off)");
  });

  test("keeps the model's budget, and sends no key to a server that was not shown", async () => {
    const { api, workspace } = await newMember(platform);
    const monthBudget = { ...NO_LIMITS, cost: 20 };
    const own = { provider: "anthropic", model: "seer" } as const;
    await api.model.save({
      workspace,
      settings: { source: "own", own, key: "sk-one", reviews: true, runBudget: NO_LIMITS, monthBudget },
    });
    await api.model.save({ workspace, settings: { reviews: false }, seen: { reviews: true } });
    expect(await api.model.settings({ workspace })).toMatchObject({
      own,
      hasKey: true,
      reviews: false,
      monthBudget,
    });
    await expect(
      api.model.save({
        workspace,
        settings: { key: "sk-two" },
        seen: { own: { ...own, provider: "openai" } },
      }),
    ).rejects.toThrow(STALE);
  });

  test("keeps the lists of credentials that it does not name", async () => {
    const { api, workspace, game } = await lobbyPortal(platform);
    const input = { workspace, gameId: game.id };
    const entry = (name: string) => [{ name, value: "hidden" }];
    await api.games.setCredentials({ ...input, credentials: { cookies: entry("session") } });
    const seen = { headers: [], target: game.target };
    expect(
      await api.games.setCredentials({ ...input, credentials: { headers: entry("X-One") }, seen }),
    ).toEqual({ headers: ["X-One"], cookies: ["session"], username: null });
    await expect(
      api.games.setCredentials({ ...input, credentials: { headers: entry("X-Two") }, seen }),
    ).rejects.toThrow(`${STALE}: headers.`);
  });
});
