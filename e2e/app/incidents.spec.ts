import { expect } from "@playwright/test";
import { DAY } from "@/core/values/time";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { test } from "../support/fixtures";
import { newMember } from "../support/members";
import { failing, MONTHS_AWAY, portalOf } from "../support/portal";
import { button, expectAccessible, follow, goTo, region } from "../support/steps";

test("the dashboard's figures open what they count, and a false alarm shows and is undone", async ({
  page,
  start,
  settings,
  baseURL,
}) => {
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
  const portal = portalOf(await newMember(platform));
  const [old, down] = await portal.addGames(2);
  const [picky] = await portal.addGames(1, { conditions: ["adblock"] });
  await portal.schedule({ cadence: MONTHS_AWAY });
  portal.now -= 10 * DAY;
  await portal.check(old!, "broken", "broken");
  await portal.check(old!, "playable");
  portal.now += 10 * DAY;
  await portal.check(down!, failing("crashed"), failing("crashed"));
  await portal.check(picky!, "playable", "playable");
  await platform.close();
  await start("web");
  const [name, value] = portal.cookie.split("=") as [string, string];
  await page.context().addCookies([{ name, value, url: baseURL }]);

  const card = (label: string) => page.getByRole("link", { name: new RegExp(`^${label}`) });
  const listed = (path: string) => page.getByRole("main").locator(`li a[href*="/${path}/"]`);
  await page.goto(`/${portal.workspace}/dashboard`);
  await expect(card("Could be played")).toContainText("of 4 runs");
  await card("Could be played").click();
  await expect(page.getByRole("list", { name: "Runs", exact: true }).locator("> li")).toHaveCount(4);
  await page.goBack();
  await expect(card("New incidents")).toHaveText(/^New incidents 1 /);
  await card("New incidents").click();
  await expect(listed("incidents")).toHaveText([/Game 1 is broken/]);

  await listed("incidents").click();
  await button(page, "False alarm").click();
  await button(page, "Close as a false alarm").click();
  await expect(region(page, "Muting")).toContainText("muting 1 game");
  await expectAccessible(page);
  await goTo(page, "Incidents");
  await expect(listed("incidents").first()).toContainText("Muting 1 game");
  await page.goto(`/${portal.workspace}/games/${down!.id}`);
  await follow(page, "See the false alarm");
  await button(page, "Undo false alarm").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Game 1 is broken");
  await expect(region(page, "Muting")).toBeHidden();
});
