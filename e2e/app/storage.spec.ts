import { expect, type Page } from "@playwright/test";
import { test } from "../support/fixtures";
import { alert, button, expectAccessible, follow, region, signUp, startRun } from "../support/steps";
import { smallZip } from "../support/zips";

const HOME = "/night-studio";
const START_IN_SHIFT_JIS = Buffer.from("8a4a8e6e", "hex");

const choose = (page: Page, label: string, name: string, buffer: Buffer) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer });

test("the upload dialog follows the file, keeps the options, and replaces no build unasked", async ({
  page,
  start,
}) => {
  await start("web");
  await signUp(page);
  const [name, dialog] = [page.getByLabel("Game name"), page.getByRole("dialog")];
  await button(page, "Options").click();
  await page.getByLabel("Locale").fill("ja-JP");
  await button(page, "Upload a zip").click();
  await choose(page, "Zip file", "Tiles.zip", await smallZip());
  await expect(name).toHaveValue("Tiles");
  await choose(page, "Zip file", "build.zip", await smallZip());
  await expect(name).toHaveValue("");
  await choose(page, "Zip file", "Hop.zip", await smallZip());
  await startRun(page, "Upload and check");
  await follow(page, "Runs and settings");
  await expect(page.getByLabel("Locale")).toHaveValue("ja-JP");
  const gamePage = page.url();

  await page.goto(HOME);
  await button(page, "Upload a zip").click();
  await name.fill("hop");
  await choose(page, "Zip file", "Second.zip", await smallZip("Another"));
  await button(page, "Upload and check").click();
  await expect(dialog.getByRole("alert")).toContainText('already a game called "Hop"');
  await expectAccessible(page);
  await page.getByLabel("This is a new build").check();
  await startRun(page, "Upload and check");
  await page.goto(`${gamePage}/builds`);
  await expect(page.getByRole("list", { name: "Builds" }).locator("> li")).toHaveText([
    /^Second.zipCurrent/,
    /^Hop.zip/,
  ]);
});

test("a file that is not UTF-8 is refused as a template, and imported once its encoding is chosen", async ({
  page,
  start,
}) => {
  await start("web");
  await signUp(page);
  await page.goto(`${HOME}/templates/new`);
  await expect(page.getByLabel("Open a file")).toBeEnabled();
  await choose(
    page,
    "Open a file",
    "a.yaml",
    Buffer.concat([Buffer.from("- click_by_text: "), START_IN_SHIFT_JIS]),
  );
  await expect(alert(page)).toContainText(/not valid UTF-8.*Save it again as UTF-8/);

  await page.goto(`${HOME}/catalogue/import`);
  await expect(page.getByLabel("CSV file")).toBeEnabled();
  const list = Buffer.concat([
    Buffer.from("url,name\n# old ones\nhttps://games.example/a/,"),
    START_IN_SHIFT_JIS,
  ]);
  await choose(page, "CSV file", "games.csv", list);
  await button(page, "Preview").click();
  await expect(alert(page)).toContainText("choose its encoding");
  await page.getByLabel("Encoding").selectOption("shift_jis");
  await button(page, "Preview").click();
  await expect(region(page, "Preview").getByRole("listitem")).toHaveText([/Line 2Skipped/, /Line 3New開始/]);
  await expectAccessible(page);
});

test("a new installation says that it thins, and warns of a full disk", async ({ page, start }) => {
  await start("web", { PLAYPROOF_DISK_RESERVE_MIB: String(2 ** 30) });
  await signUp(page);
  await expect(alert(page)).toContainText("The server's disk is nearly full");
  await page.goto(`${HOME}/settings/data`);
  await expect(region(page, "Thinning")).toContainText("After 7 days, only each day's last passing run");
  await expectAccessible(page);
  await page.getByLabel("Days before passing runs are thinned").fill("");
  await button(page, "Save thinning").click();
  await expect(region(page, "Thinning")).toContainText("Thinning is off");
});
