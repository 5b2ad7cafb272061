import { expect } from "@playwright/test";
import { PHASES } from "@/core/evidence/progress";
import { test } from "../support/fixtures";
import {
  alert,
  button,
  checkUrl,
  expectAccessible,
  expectPicture,
  expectVerdict,
  openTab,
  PLAYING,
  region,
  signUp,
  startRun,
} from "../support/steps";

test("a new user checks a game live, replays it, and sees what a bad release changed", async ({
  page,
  game,
  start,
}) => {
  await start("serve");
  const frames: string[] = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(String(payload))));

  await test.step("sign up", async () => {
    await page.goto("/");
    await expect(page).toHaveURL("/sign-up");
    await expectAccessible(page);
    await signUp(page);
  });

  await test.step("bad input is explained, and nothing typed is lost", async () => {
    await button(page, "Options").click();
    await button(page, "Add a control").click();
    await page.getByLabel("Control 1: key").fill("warp");
    await page.getByLabel("Game address").fill(game.url);
    await button(page, "Check game").click();
    await expect(alert(page)).toContainText('Control 1: "warp" is not a key');
    await page.getByLabel("Control 1: key").fill("left");
    await page.getByLabel("Game address").fill("ftp://games.example/");
    await page.keyboard.press("Enter");
    await expect(alert(page)).toContainText("Only http:// and https://");
    await expect(page.getByLabel("Control 1: key")).toHaveValue("left");
    await expectAccessible(page);
  });

  await test.step("watch the four phases", async () => {
    game.stall();
    await checkUrl(page, game.url);
    await expect(region(page, "Progress").getByRole("status")).toContainText(/Thinking|Acting/);
    await expect(page.locator("[aria-current=step]")).toContainText("Load");
    await expect(page.getByRole("timer")).not.toHaveText("0:00.0");
    await expectAccessible(page);
    await expect.poll(() => frames.some((frame) => frame.includes('"ok":true'))).toBe(true);
    game.resume();
    await expectVerdict(page, "Playable");

    const streamed = frames
      .filter((frame) => frame.startsWith('42["progress"'))
      .map((frame) => JSON.parse(frame.slice(2))[1]);
    expect(streamed.filter(({ status }) => status === "completed").map(({ phase }) => phase)).toEqual(PHASES);
    expect(frames.some((frame) => frame.includes('["picture"'))).toBe(true);
    await expect(page.getByRole("list", { name: "Phases" }).getByText("Done")).toHaveCount(4);
  });

  await test.step("read the evidence", async () => {
    await expect(region(page, "Verdict")).toContainText("Playing with and without each input");
    await expectPicture(region(page, "Film strip").locator("img").first());
    const proof = region(page, "Controls").getByRole("listitem").first();
    await expect(region(page, "Controls")).toContainText("ArrowLeft");
    await expect(proof.locator("img")).toHaveCount(3);
    for (const image of await proof.locator("img").all()) await expectPicture(image);

    await proof.getByRole("button").last().press("Enter");
    await expectPicture(page.getByRole("dialog").locator("img"));
    await page.keyboard.press("Escape");
    await expect(proof.getByRole("button").last()).toBeFocused();
    await region(page, "Logs").getByText("Decisions").click();
    await expect(region(page, "Decisions").getByRole("row").nth(1)).toBeVisible();
    await expectAccessible(page);

    const download = await page.request.get(
      (await page.getByLabel("Download report.json").getAttribute("href"))!,
    );
    expect(await download.json()).toMatchObject({ version: 1, target: game.url, verdict: "playable" });
  });

  const baselinePath = new URL(page.url()).pathname;
  await test.step("replay it and pin it", async () => {
    await button(page, "Replay").click();
    await expect(region(page, "Replay").getByRole("status")).toContainText(/ended|could not/, PLAYING);
    await expect(region(page, "Replay")).toContainText("It ended the same way");
    await expectPicture(region(page, "Replay").locator("img").first());
    await button(page, "Pin as baseline").click();
    await expect(button(page, "Unpin baseline")).toBeVisible();
  });

  await test.step("a release that throws during play is broken, and compared with the baseline", async () => {
    const fault = `if (lantern && held.size > 0) throw new Error("<img src=x onerror=alert(1)> no lantern");`;
    game.edit = (_name, text) => text.replace("world.seconds += seconds;", `$& ${fault}`);
    await startRun(page, "Check again");
    await expectVerdict(page, "Broken");
    await expect(region(page, "Findings")).toContainText("What to do:");
    await expect(region(page, "Findings")).toContainText("<img src=x onerror=alert(1)> no lantern");
    await expectPicture(page.getByAltText("The moments up to the failure"));
    await expect(region(page, "Since the baseline")).toContainText("game.js");
    await expect(page.getByRole("link", { name: "Open the baseline run" })).toHaveAttribute(
      "href",
      baselinePath,
    );
    await expect(button(page, "Pin as baseline")).toBeHidden();
    await expectAccessible(page);
  });

  await test.step("the game's page keeps its runs and settings", async () => {
    await page.getByRole("link", { name: "Runs and settings" }).click();
    await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveText([
      /^Broken/,
      /^Playable.*Pinned baseline/,
    ]);
    await openTab(page, "Settings");
    await expect(page.getByLabel("Control 1: key")).toHaveValue("ArrowLeft");
    await page.getByLabel("Name", { exact: true }).fill("<b>Fireflies</b>");
    await button(page, "Save settings").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Fireflies</b>");
    await expectAccessible(page);
    await button(page, "Delete game").click();
    await button(page, "Delete for good").click();
    await expect(page.getByText("Check your first game")).toBeVisible();
  });
});
