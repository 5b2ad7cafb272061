import { expect } from "@playwright/test";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { test } from "../support/fixtures";
import { newMember } from "../support/members";
import { failing, portalOf } from "../support/portal";
import { alert, button, expectAccessible, goTo, openTab, region, startRun } from "../support/steps";

test("a member sets a game's depth, expressions and further templates, and a deep schedule", async ({
  page,
  start,
  settings,
  baseURL,
}) => {
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
  const portal = portalOf(await newMember(platform));
  const { api, workspace } = portal;
  const game = (await portal.addGames(1))[0]!;
  const create = (name: string) =>
    api.templates.create({ workspace, name, source: "- expect_js: shop.isOpen" });
  await create("Guest");
  await api.templates.addFurther({
    workspace,
    gameId: game.id,
    templateId: (await create("<b>Shop</b>")).id,
  });
  await api.runs.start({ workspace, gameId: game.id, depth: "quick" });
  await portal.play((run) => (run.furtherTemplateId ? failing("step-failed") : "playable"));
  await platform.close();
  // With no worker, runs only wait.
  await start("web");
  const [name, value] = portal.cookie.split("=") as [string, string];
  await page.context().addCookies([{ name, value, url: baseURL }]);

  await page.goto(`/${workspace}/games/${game.id}`);
  await expect(page.getByText("Only with <b>Shop</b>")).toBeVisible();
  await expect(page.getByText("Quick", { exact: true })).toHaveCount(2);
  await openTab(page, "Template");
  await button(page, "Check with it too").click();
  await expect(region(page, "Further templates").getByRole("listitem")).toHaveText([/Shop.*Broken/, /Guest/]);

  await openTab(page, "Settings");
  await page.getByLabel("Depth").selectOption("deep");
  await page.getByLabel("Budget in seconds").fill("45");
  await page.getByLabel("What must always hold").fill("hp >= 0\ncoins >=");
  await button(page, "Save settings").click();
  await expect(alert(page)).toContainText('"coins >=" in always is not a JavaScript expression');
  await page.getByLabel("What must always hold").fill("hp >= 0\n\ncoins >= 0");
  await button(page, "Save settings").click();
  await expect(page.getByLabel("What must always hold")).toHaveValue("hp >= 0\ncoins >= 0");
  await expectAccessible(page);

  await startRun(page, "Check now");
  await expect(page.getByText("Deep check, with 45 s to explore")).toBeVisible();

  await goTo(page, "Schedules");
  await button(page, "New schedule").first().click();
  await page.getByLabel("Name").fill("Night");
  await page.getByLabel("Depth").selectOption("deep");
  await button(page, "Save schedule").click();
  await expect(page.getByText("Every hour · deep checks")).toBeVisible();
});
