import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { arcade } from "../fixtures/arcade";
import { test } from "../support/fixtures";
import { FORGE_TOKEN, startForge } from "../support/forges";
import { gitHubJob, readYaml, runAction, shell } from "../support/pipelines";
import {
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  goTo,
  openTab,
  PLAYING,
  region,
  signUp,
} from "../support/steps";

const CRASHES = { eachFrame: "if (played > 5) level.rooms" };
const sha = (digit: number) => String(digit).repeat(40);

test("a studio's day: only main moves the game, and each pull request gets its answer", async ({
  page,
  start,
  baseURL,
}, testInfo) => {
  test.setTimeout(12 * 60_000);
  const forge = await startForge();
  const repository = testInfo.outputPath("space-hop");
  const prefix = testInfo.outputPath("npm");
  const installed = {
    npm_config_prefix: prefix,
    npm_config_prefer_offline: "true",
    PATH: `${join(prefix, "bin")}${delimiter}${process.env.PATH}`,
  };
  const picture = (name: string) =>
    page.screenshot({ path: testInfo.outputPath(`${name}.png`), fullPage: true });
  const rows = page.getByRole("list", { name: "Builds" }).locator("> li");
  let [key, buildsPage] = ["", ""];

  function build(options: Parameters<typeof arcade>[0] = {}, files = {}) {
    rmSync(join(repository, "dist"), { recursive: true, force: true });
    mkdirSync(join(repository, "dist"), { recursive: true });
    for (const [name, content] of Object.entries({ "index.html": arcade(options), ...files }))
      writeFileSync(join(repository, "dist", name), content);
  }
  async function push(branch: string, digit: number, pull?: number, inputs = {}) {
    if (pull) forge.heads[pull] = sha(digit);
    const job = gitHubJob(repository, forge.origin, { branch, commit: sha(digit), pull });
    const context = { "vars.PLAYPROOF_URL": baseURL!, "secrets.PLAYPROOF_API_KEY": key };
    const result = await runAction(repository, job, context, { game: "space-hop", ...inputs });
    return {
      ...result,
      posted: forge.statuses.at(-1)!,
      summary: readFileSync(job.GITHUB_STEP_SUMMARY, "utf8"),
    };
  }
  async function expectMain(status: string, commit: string) {
    await page.goto(buildsPage);
    await expect(rows.filter({ has: page.getByText("Current", { exact: true }) })).toContainText(commit);
    await goTo(page, "Games");
    await expect(page.getByRole("list", { name: "Games" })).toContainText(status);
  }

  await start("serve");
  await signUp(page);

  await test.step("the key dialog's commands run as they are shown", async () => {
    await page.goto("/night-studio/settings/keys");
    await button(page, "New key").click();
    await page.getByLabel("Name").fill("CI");
    await button(page, "Create key").click();
    key = await page.getByLabel("Your key").inputValue();
    await picture("key");
    build();
    const commands = [
      await page.getByLabel("Install the command").inputValue(),
      await page.getByLabel("Then check a build").inputValue(),
    ];
    const { status, output } = await shell(commands.join("\n"), repository, installed);
    expect(status, output).toBe(0);
    await page.goto(output.match(/http\S+\/runs\/\S+/)![0]);
    await follow(page, "Runs and settings");
    await openTab(page, "Settings");
    await page.getByLabel("Depth").selectOption("quick");
    await Promise.all([page.waitForResponse(/games\.update/), button(page, "Save settings").click()]);
    await follow(page, "Builds");
    await page.getByLabel("First download").fill("500");
    await button(page, "Save gate").click();
    await expect(region(page, "Gate").getByRole("alert")).toContainText(
      "First download: must be a number with its unit",
    );
    await page.getByLabel("First download").fill("+500 kB");
    await page.getByLabel("A changed picture waits").check();
    await button(page, "Save gate").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    buildsPage = page.url();
  });

  await test.step("main passes", async () => {
    const { status, output, posted } = await push("main", 1);
    expect(status, output).toBe(0);
    expect(posted).toMatchObject({ sha: sha(1), state: "success", context: "playproof/space-hop" });
    await expectMain("Playable", "1111111");
  });

  await test.step("a broken pull request fails, and changes nothing about main", async () => {
    build(CRASHES);
    const { status, output, posted, summary } = await push("new-levels", 2, 7);
    expect(status, output).toBe(1);
    expect(posted).toMatchObject({ sha: sha(2), state: "failure" });
    for (const text of [
      summary,
      forge.comments[0]!.body,
      readFileSync(join(repository, "playproof.xml"), "utf8"),
    ])
      expect(text).toContain("level is not defined");
    await expectMain("Playable", "1111111");
    await page.goto(posted.target_url!);
    await expectVerdict(page, "Broken");
    await expect(page.getByRole("link", { name: "dist (new-levels, 2222222)" })).toBeVisible();
  });

  await test.step("its run replays from the download, with the command that its page shows", async () => {
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the run" }).click();
    const download = await downloading;
    await download.saveAs(join(repository, download.suggestedFilename()));
    const command = await page.getByLabel("Then run").inputValue();
    const { status, output } = await shell(`xvfb-run --auto-servernum ${command}`, repository, installed);
    expect([status, output]).toEqual([0, expect.stringContaining("SAME")]);
  });

  await test.step("a heavy one plays, and fails its budget", async () => {
    build(
      { head: '<script src="levels.js"></script>' },
      { "levels.js": `// ${randomBytes(1_000_000).toString("hex")}` },
    );
    const { status, output, posted } = await push("new-levels", 3, 7);
    expect(status, output).toBe(1);
    expect(posted.description).toMatch(
      /^Gate failed: First download: at most \+500 kB over the baseline \(2 MB, from/,
    );
    expect(forge.comments).toMatchObject([
      { request: 7, body: expect.stringMatching(/playable[\s\S]*levels\.js is new/) },
    ]);
    testInfo.attach("comment", { body: forge.comments[0]!.body });
  });

  await test.step("the mended one looks different, and passes once that is approved", async () => {
    build({ setup: 'colours.sky = "#512"' });
    const pushing = push("new-levels", 4, 7, { args: "--approval-wait 240\n--out=saved run" });
    await page.goto(buildsPage);
    await expect(async () => {
      await page.reload();
      await expect(rows.first()).toContainText(/4444444.*Waits for approval/, { timeout: 3000 });
    }).toPass(PLAYING);
    await rows.first().getByRole("link", { name: "Changed pictures are approved" }).click();
    await expectPicture(region(page, "Gate").locator("img").first());
    await expectAccessible(page);
    await picture("approval");
    await button(page, "Approve the pictures").click();
    await expect(region(page, "Gate")).toContainText("Gate passed");
    const { status, output, posted } = await pushing;
    expect([status, posted.state], output).toEqual([0, "success"]);
    expect(forge.comments).toMatchObject([{ body: expect.stringContaining("Gate passed") }]);
    expect(
      await shell('playproof judge "saved run" --fail-on visual-change', repository, installed),
    ).toMatchObject({ status: 1 });
    await expectMain("Playable", "1111111");
  });

  await test.step("merged, it becomes the baseline of the next merge request, which is on GitLab", async () => {
    const merged = await push("main", 5);
    expect(merged.status, merged.output).toBe(0);
    await expectMain("Playable", "5555555");
    forge.heads[8] = sha(6);
    const check = readYaml("examples/gitlab-ci.yml")
      .playproof.script.slice(1)
      .join("\n")
      .replace("Space Hop", "space-hop");
    const { status, output } = await shell(check, repository, {
      ...installed,
      PLAYPROOF_URL: baseURL!,
      PLAYPROOF_API_KEY: key,
      PLAYPROOF_GITLAB_TOKEN: FORGE_TOKEN,
      GITLAB_CI: "true",
      CI_API_V4_URL: `${forge.origin}/api/v4`,
      CI_DEFAULT_BRANCH: "main",
      CI_COMMIT_SHA: sha(6),
      CI_MERGE_REQUEST_IID: "8",
      CI_MERGE_REQUEST_PROJECT_ID: "7",
      CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: "typo",
    });
    expect(status, output).toBe(0);
    expect(forge.comments[1]).toMatchObject({ request: 8, body: expect.stringContaining("None changed") });
    await page.goto(output.match(/http\S+\/runs\/\S+/)![0]);
    await follow(page, "Open the baseline run");
    await expect(page).toHaveURL(merged.posted.target_url!);
  });

  await test.step("when main breaks, the first build that fails is named, and there is a way back", async () => {
    build(CRASHES);
    expect((await push("main", 7)).status).toBe(1);
    await expectMain("Broken", "7777777");
    await page.goto(buildsPage);
    await expect(rows.first()).toContainText(
      "The first build that fails is dist (main, 7777777). The one before it, dist (main, 5555555), does not.",
      PLAYING,
    );
    await expect(region(page, "Load time").getByRole("link")).toHaveCount(4);
    await expectAccessible(page);
    await picture("builds");
    await rows
      .filter({ hasText: /^main5555555/ })
      .getByRole("button", { name: "Make current" })
      .click();
    await button(page, "Make it current").click();
    await expect(rows.filter({ hasText: /^main5555555/ })).toContainText("Current");
    await expect(() => expectMain("Playable", "5555555")).toPass(PLAYING);
  });
  forge.close();
  rmSync(prefix, { recursive: true });
});

test("a member writes a portal of the team's own, and a game is checked by its rules", async ({
  page,
  start,
}, testInfo) => {
  await start("serve");
  await signUp(page);
  await page.goto("/night-studio/settings/portals");
  await button(page, "New portal").click();
  await page.getByLabel("Rules and host").fill("name: Night Arcade\nmax files: many");
  await button(page, "Save portal").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("max_files: must be a whole number");
  await expectAccessible(page);
  await page.getByLabel("Rules and host").fill("name: Night Arcade\nhost: static\nmax files: 2");
  await button(page, "Save portal").click();
  await expect(page.getByRole("list", { name: "Portals" })).toContainText("Night Arcade1 rule");
  await page.screenshot({ path: testInfo.outputPath("portals.png") });

  await goTo(page, "Games");
  await button(page, "Try a working sample").click();
  await button(page, "Cancel run").click();
  await follow(page, "Runs and settings");
  await openTab(page, "Settings");
  await page.getByLabel("Portal", { exact: true }).selectOption("Night Arcade");
  await page.getByLabel("Depth").selectOption("quick");
  await Promise.all([page.waitForResponse(/games\.update/), button(page, "Save settings").click()]);
  await button(page, "Check now").click();
  await expectVerdict(page, "Degraded");
  await expect(region(page, "The rules of Night Arcade").getByRole("listitem")).toHaveText([
    /^FailAt most 2 files\d$/,
  ]);
  await expect(page.getByText("Host: a plain static server")).toBeVisible();
});
