import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { samplePath } from "@/server/platform/samples";
import { playproof } from "../support/command";
import { onBothDatabases, test } from "../support/fixtures";
import {
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  openTab,
  region,
  signUp,
  startRun,
} from "../support/steps";
import { zipOf } from "../support/zips";

onBothDatabases(() => {
  test("a portal imports its games, gates a deploy, and shares the report", async ({
    page,
    game,
    start,
    baseURL,
    settings,
    database,
  }) => {
    await start("serve");
    await signUp(page);
    const look = () => database === "PGlite" && expectAccessible(page);
    const rows = page.getByRole("table", { name: "Games" }).locator("tbody tr");
    const selection = region(page, "Selection").getByRole("status");

    await test.step("import a spreadsheet's file, twice", async () => {
      const lines = Array.from(
        { length: 500 },
        (_, n) => `Café ${n};${game.url}?level=${n};${n % 5 ? "" : "Featured"}`,
      );
      const buffer = Buffer.from(
        ["Our games", "Title;Game URL;Category", ...lines, "Lost;ftp://x/;"].join("\r\n"),
        "latin1",
      );
      await follow(page, "Catalogue");
      await follow(page, "Import games");
      await page.getByLabel("CSV file").setInputFiles({ name: "games.csv", mimeType: "text/csv", buffer });
      await button(page, "Preview").click();
      await expect(page.getByText("not valid UTF-8")).toBeVisible();
      await page.getByLabel("Encoding").selectOption("windows-1252");
      await button(page, "Preview").click();
      await expect(region(page, "Preview").getByRole("listitem").first()).toContainText(
        /Line 503.*Only http/,
      );
      await look();
      await button(page, "Import 500 games").click();
      await expect(page.getByText("Added 500 games")).toBeVisible();
      await button(page, "Preview").click();
      await expect(region(page, "Preview")).toContainText("Unchanged: 500");
    });

    await test.step("filter, page, and act on many", async () => {
      await follow(page, "Catalogue");
      await page.getByLabel("Filter by tag").selectOption("featured");
      await expect(page.getByText("1 to 50 of 100 games")).toBeVisible();
      await button(page, "Next page").click();
      await expect(page).toHaveURL(/page=2/);
      await page.reload();
      await expect(page.getByText("51 to 100 of 100 games")).toBeVisible();
      await page.getByLabel("Select every game on this page").check();
      await look();
      await button(page, "Select all 100").click();
      await expect(selection).toHaveText("100 games selected");
      await button(page, "Delete").click();
      await button(page, "Delete for good").click();
      await expect(selection).toHaveText("Deleted 100 games.");
      await button(page, "Clear filters").click();
      await page.getByRole("searchbox").fill("café 499");
      await expect(rows).toHaveCount(1);
      await page.getByLabel("Select Café 499").check();
      await button(page, "Tag").click();
      await page.getByLabel("Tags to add").fill("<b>New</b>");
      await button(page, "Change tags").click();
      await expect(rows).toContainText("<b>new</b>");
    });

    await test.step("credentials are saved, and never come back", async () => {
      await follow(page, "Café 499");
      await openTab(page, "Credentials");
      await button(page, "Add a header").click();
      await page.getByLabel("Header 1: name").fill("X-Preview");
      await page.getByLabel("Header 1: value").fill("hunter2");
      await button(page, "Save credentials").click();
      await expect(region(page, "Credentials")).toContainText("Saved.");
      await page.reload();
      await expect(page.getByLabel("Header 1: name")).toHaveValue("X-Preview");
      await expect(page.getByLabel("Header 1: value")).toHaveValue("");
      await look();
    });

    await test.step("upload a build", async () => {
      const folder = samplePath("working");
      const files = readdirSync(folder).map((name) => [
        `Fireflies/${name}`,
        readFileSync(join(folder, name)),
      ]);
      // Past the limit that holds for every other request.
      const buffer = await zipOf(
        { ...Object.fromEntries(files), "__MACOSX/._x": Buffer.alloc(300_000) },
        { compress: false },
      );
      await follow(page, "Catalogue");
      await button(page, "Upload a zip").click();
      await page
        .getByLabel("Zip file")
        .setInputFiles({ name: "Fireflies.zip", mimeType: "application/zip", buffer });
      await look();
      await startRun(page, "Upload and check");
      await button(page, "Cancel run").click();
      await expectVerdict(page, "Cancelled");
    });

    await test.step("a pipeline checks the next build with a key", async () => {
      await follow(page, "Settings");
      await follow(page, "API keys");
      await button(page, "New key").click();
      await page.getByLabel("Name", { exact: true }).fill("Deploy gate");
      await look();
      await button(page, "Create key").click();
      const env = { PLAYPROOF_API_KEY: await page.getByLabel("Your key").inputValue() };
      const args = [
        "check",
        samplePath("working"),
        "--server",
        baseURL!,
        "--game",
        "Fireflies",
        "--label",
        "v2",
        "--json",
      ];
      const { status, stdout, stderr } = await playproof(args, env);
      expect([status, JSON.parse(stdout || "{}").verdict], stderr).toEqual([0, "playable"]);
      expect(stderr).toContain("exploration completed");
      await page.goto(stderr.match(/http\S+\/runs\/\S+/)![0]);
    });

    await test.step("a visitor sees the shared report and the badge, and nothing else", async () => {
      await button(page, "Share").click();
      await button(page, "Create link").click();
      const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
      await page.keyboard.press("Escape");
      await follow(page, "Runs and settings");
      await follow(page, "Builds");
      await expect(page.getByRole("list", { name: "Builds" }).locator("> li")).toHaveText([
        /^v2Current/,
        /^Fireflies.zip/,
      ]);
      await follow(page, "Runs and settings");
      await openTab(page, "Badge");
      await button(page, "Create badge").click();
      await expectPicture(page.getByAltText("The badge"));
      const badge = (await page.getByAltText("The badge").getAttribute("src"))!;

      const cookies = await page.context().cookies();
      await page.context().clearCookies();
      const image = await page.request.get(badge);
      expect([await image.text(), image.headers()["cross-origin-resource-policy"]]).toEqual([
        expect.stringContaining("playable"),
        "cross-origin",
      ]);
      await page.goto(link);
      await expectVerdict(page, "Playable");
      await expectPicture(region(page, "Controls").locator("img").first());
      await look();
      await page.context().addCookies(cookies);
      await page.goto("/night-studio/settings/links");
      await button(page, "Revoke").click();
      await button(page, "Revoke link").click();
      await expect(page.getByText("Nothing is shared")).toBeVisible();
      expect((await page.goto(link))?.status()).toBe(404);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("This link no longer works");
    });

    await test.step("with no mail server, the operator prints a reset link while the server runs", async () => {
      await page.context().clearCookies();
      await page.goto((await playproof(["reset-password", "Ada@example.com"], settings)).stdout.trim());
      await page.getByLabel("New password").fill("another long password");
      await button(page, "Set password").click();
      await expect(page).toHaveURL("/night-studio");
    });
    expect(game.requests).toBe(0);
  });
});
