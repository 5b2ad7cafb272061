import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { arcade } from "../fixtures/arcade";
import { test } from "../support/fixtures";
import {
  button,
  checkUrl,
  expectAccessible,
  expectPicture,
  expectVerdict,
  goTo,
  openTab,
  PLAYING,
  region,
  signUp,
  startRun,
} from "../support/steps";

test("a member adds Firefox to a game, and sees the fault that only it meets", async ({ page, start }) => {
  const html = arcade({ eachFrame: "performance.memory.usedJSHeapSize" });
  const game = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(game.listen(0, "127.0.0.1").unref(), "listening");
  const address = `127.0.0.1:${(game.address() as any).port}`;
  await start("serve", { PLAYPROOF_ALLOW_PRIVATE: address });
  await signUp(page);
  await checkUrl(page, `http://${address}/`);
  await expectVerdict(page, "Playable");

  await goTo(page, "Games");
  await page.getByRole("list", { name: "Games" }).getByRole("link").first().click();
  await openTab(page, "Settings");
  await page.getByLabel("Firefox").check();
  await page.getByLabel("Depth").selectOption("quick");
  await Promise.all([page.waitForResponse(/games\.update/), button(page, "Save settings").click()]);
  await startRun(page, "Check now");
  await region(page, "Who can play")
    .getByRole("link", { name: /Broken/ })
    .click(PLAYING);

  const cause = region(page, "Findings").getByRole("listitem").first();
  await expect(cause).toContainText("The game plays in Chromium, and not in Firefox.");
  await expect(cause.locator("img")).toHaveCount(2);
  await expectPicture(cause.locator("img").first());
  await expect(region(page, "Not measured")).toContainText("This check was made in Firefox");
  await expectAccessible(page);

  await goTo(page, "Dashboard");
  await region(page, "Broken now in another browser").getByRole("link").click();
  await expect(page.getByLabel("Filter by browser")).toHaveValue("firefox");
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveText([
    /for players in Firefox/,
  ]);
});
