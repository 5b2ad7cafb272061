import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { gatedGame } from "../fixtures/forms";
import { test } from "../support/fixtures";
import { listenOnLoopback } from "../support/ports";
import {
  button,
  checkUrl,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  PLAYING,
  region,
  signUp,
  startRun,
} from "../support/steps";

const WITH_A_TYPO = `# Café
steps:
  - workflow: { goal: login, fields: { username: ana@example.com, password: "\${WORD}" } }
  - set_date: { label: Date of birth, value: 1990-04-02 }
  - submit: {}
  - click_by_text: Join room
  - paly`;

test("a member writes a template, gets through a sign-in with a secret, and records another", async ({
  page,
  start,
}) => {
  const { pages, posts } = gatedGame();
  const site = createServer(
    (request, response) => pages[request.url!]?.(response, request) ?? response.writeHead(404).end(),
  );
  const host = `127.0.0.1:${await listenOnLoopback(site.unref())}`;
  await start("serve", { PLAYPROOF_ALLOW_PRIVATE: host });
  await signUp(page);
  await checkUrl(page, `http://${host}/`);
  await button(page, "Cancel run").click();
  await follow(page, "Runs and settings");
  await page.waitForURL(/\/games\//);
  const gamePage = page.url();
  const editor = page.getByRole("textbox", { name: "Template YAML" });

  await test.step("open a file from Windows, and mend its typo", async () => {
    await follow(page, "Templates");
    await follow(page, "New template");
    await expect(editor).toBeVisible();
    const buffer = Buffer.from(`\uFEFF${WITH_A_TYPO.replaceAll("\n", "\r\n")}`, "utf16le");
    await page.getByLabel("Open a file").setInputFiles({ name: "in.yaml", mimeType: "text/yaml", buffer });
    await expect(editor).toContainText("# Café");
    await button(page, 'Line 7: "paly" is not a step. Did you mean "play"?').click();
    await page.keyboard.press("Shift+End");
    await page.keyboard.type("pla");
    await page.getByRole("option", { name: /^play/ }).click();
    await expect(region(page, "Errors")).toHaveText("No errors.");
    await page.getByLabel("Name", { exact: true }).fill("Through the gates");
    await button(page, "Save template").click();
    await expect(region(page, "Versions")).toContainText("Version 1");
  });

  await test.step("save a version, and roll it back", async () => {
    await editor.fill("steps:\n  - expect_text: Welcome\n");
    await button(page, "Save version").click();
    await expect(region(page, "Versions")).toContainText("+  - expect_text: Welcome");
    await button(page, "Roll back to version 1").click();
    await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
    await expect(editor).toContainText("Join room");
    await expectAccessible(page);
  });

  await test.step("with no secret the check is inconclusive", async () => {
    await page.goto(`${gamePage}?tab=template`);
    await page.getByLabel("Template to use").selectOption("Through the gates");
    await button(page, "Use template").click();
    await expect(region(page, "Template")).toContainText("needs a value for WORD");
    await startRun(page, "Check now");
    await expectVerdict(page, "Inconclusive");
    await expect(region(page, "Verdict")).toContainText("needs a value for WORD");
  });

  await test.step("with it the game is playable, and the run replays", async () => {
    await page.goto(`${gamePage}?tab=template`);
    await page.getByLabel("Variable", { exact: true }).fill("WORD");
    await page.getByLabel("Value", { exact: true }).fill("open sesame");
    await button(page, "Set variable").click();
    await expect(region(page, "Template")).not.toContainText("needs a value");
    await expectAccessible(page);
    posts.length = 0;
    await startRun(page, "Check now");
    await expectVerdict(page, "Playable");
    const steps = region(page, "Steps");
    await expect(steps).toContainText("From version 3 of Through the gates");
    await expect(steps.getByText(/^Passed/)).toHaveCount(5);
    await expectPicture(steps.getByAltText("Step 4: After"));
    expect(await page.content()).not.toContain("sesame");
    expect(posts).toEqual(["/login user=ana%40example.com&password=open+sesame", "/join room 1"]);
    await button(page, "Replay").click();
    await expect(region(page, "Replay")).toContainText("It ended the same way", PLAYING);
    // The replay is answered from the recording, so nobody signs in again.
    expect(posts).toHaveLength(2);
    await expectAccessible(page);
    await follow(page, "Save as template");
    await expect(editor).toContainText("Join room");
  });

  await test.step("a trial shows why a step failed", async () => {
    await editor.fill("steps:\n  - click_by_text: { text: Log on, timeout_ms: 500 }\n");
    await button(page, "Try").click();
    await expect(region(page, "Steps")).toContainText("If it was renamed", PLAYING);
    await expect(page.getByRole("cell", { name: "Log in" })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("record a sign-in", async () => {
    page.once("dialog", (dialog) => dialog.accept());
    await page.goto(`${gamePage}?tab=template`);
    await follow(page, "Record a template");
    await button(page, "Start recording").click();
    await expectPicture(page.getByAltText("The game, live"));
    await page.getByLabel("Click and type in the game").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.type("ana");
    await page.keyboard.press("Tab");
    await page.keyboard.type("open sesame\n");
    await expect.poll(() => posts.at(-1)).toBe("/login user=ana&password=open+sesame");
    await expect(region(page, "Steps so far")).toContainText("key: Enter");
    await expectAccessible(page);
    await page.getByLabel("Click and type in the game").click();
    await expect(region(page, "Steps so far")).toContainText(/at:51\d,38\d/);
    await button(page, "Finish").click();
    await expect(editor).toContainText("label: Email, value: ana");
    await expect(editor).toContainText(`\${PASSWORD}`);
    await expect(editor).not.toContainText("sesame");
    await page.getByLabel("Name", { exact: true }).fill("Recorded");
    await button(page, "Save template").click();
    await page.waitForURL(gamePage);
    await expect(page.getByLabel("Template to use").locator(":checked")).toHaveText(/Recorded/);
  });
});
