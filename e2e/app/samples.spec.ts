import { expect } from "@playwright/test";
import { test } from "../support/fixtures";
import {
  alert,
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  goTo,
  PASSWORD,
  region,
  signUp,
  startRun,
} from "../support/steps";

test("the samples take one click each, fill the lists, and stay within their workspace", async ({
  page,
  start,
}) => {
  await start("serve", { PLAYPROOF_ALLOW_PRIVATE: "" });
  await signUp(page);

  await startRun(page, "Try a working sample");
  await expectVerdict(page, "Playable");
  await goTo(page, "Games");
  await startRun(page, "Try a broken sample");
  await expectVerdict(page, "Broken");
  await expect(region(page, "Findings").getByRole("listitem").first()).toContainText("input-dead");
  const runUrl = page.url();
  const pictureUrl = (await region(page, "Film strip").locator("img").first().getAttribute("src"))!;

  await test.step("lists show the games' frames, and keep their filters in the address", async () => {
    await goTo(page, "Games");
    const cards = page.getByRole("list", { name: "Games" }).getByRole("listitem");
    await expect(cards).toHaveCount(2);
    await expectPicture(cards.locator("img").first());
    await expectAccessible(page);
    await button(page, "Broken 1").click();
    await expect(cards).toHaveText([/broken/]);
    await page.reload();
    await expect(cards).toHaveText([/broken/]);

    await goTo(page, "Runs");
    await page.getByRole("navigation", { name: "Filter by verdict" }).getByText("Playable").click();
    await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveText([/working/]);
    await expectAccessible(page);

    await goTo(page, "Catalogue");
    await page.getByRole("link", { name: "Projects" }).click();
    await page.getByLabel("Project name").fill("Portal");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("link", { name: "Portal" })).toBeVisible();
    await button(page, "Delete My games").click();
    await button(page, "Delete project").click();
    await expect(alert(page)).toContainText("still has games");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  });

  await test.step("a visitor and another workspace get neither the run nor its pictures", async () => {
    await button(page, "Sign out").click();
    await page.waitForURL("/sign-in");
    expect((await page.request.get(pictureUrl)).status()).toBe(401);
    expect(await (await page.request.get("/api/health")).json()).toEqual({ ok: true });
    await signUp(page, "bo@example.com", "Other Studio");
    expect((await page.request.get(pictureUrl)).status()).toBe(404);
    for (const url of [runUrl, runUrl.replace("night-studio", "other-studio")]) {
      expect((await page.goto(url))?.status()).toBe(404);
      await expect(page.getByText("There is nothing here")).toBeVisible();
    }
    await page.context().clearCookies();
  });

  await test.step("a link to the run leads through sign-in and back to it", async () => {
    await page.goto(runUrl);
    await page.getByLabel("Email").fill("ADA@example.com");
    await page.getByLabel("Password").fill("not the password");
    await page.keyboard.press("Enter");
    await expect(alert(page)).toContainText("do not match");
    await expectAccessible(page);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(runUrl);
    await expectVerdict(page, "Broken");

    await button(page, "Switch between light and dark").click();
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(12, 13, 18)");
  });
});
