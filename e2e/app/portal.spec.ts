import { expect, type Page, type TestInfo } from "@playwright/test";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { arcade } from "../fixtures/arcade";
import { test } from "../support/fixtures";
import { joinAs, newMember } from "../support/members";
import { failing, MONTHS_AWAY, portalOf } from "../support/portal";
import {
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  goTo,
  PLAYING,
  region,
  startRun,
} from "../support/steps";
import { zipOf } from "../support/zips";

async function enter(
  page: Page,
  url: string | undefined,
  { cookie, workspace }: { cookie: string; workspace: string },
) {
  const [name, value] = cookie.split("=") as [string, string];
  await page.context().addCookies([{ name, value, url }]);
  await page.goto(`/${workspace}`);
}

async function look(page: Page, testInfo: TestInfo, name: string) {
  await expectAccessible(page);
  await page.screenshot({ path: testInfo.outputPath(`${name}.png`), fullPage: true });
}

test("a watched game gets short proofs, its casino banner waits in the inbox, and a partner sends a build", async ({
  page,
  start,
  settings,
  baseURL,
  game,
}, testInfo) => {
  test.setTimeout(8 * 60_000);
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
  const portal = portalOf(await newMember(platform));
  await portal.addGames(1, { target: game.url, depth: "quick", isNameGuessed: true });
  await portal.schedule({ cadence: MONTHS_AWAY });
  await platform.close();
  const server = await start("serve");
  await enter(page, baseURL, portal);
  await follow(page, "Game 0");
  await startRun(page, "Check now");
  await expectVerdict(page, "Playable");

  await test.step("its scheduled turn is a short proof", async () => {
    await server.stop();
    const again = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
    await again.db.execute("update planned_checks set due_at = now()");
    await again.close();
    await start("serve");
    await page.goto(`/${portal.workspace}/runs`);
    await expect(async () => {
      await page.reload();
      await expect(page.getByText("Short proof")).toBeVisible({ timeout: 2000 });
    }).toPass(PLAYING);
    await page.getByText("Short proof").click();
    await expect(region(page, "Verdict")).toContainText("Nothing has changed since the last full check");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Firefl/);
    await look(page, testInfo, "short-proof");
    await goTo(page, "Schedules");
    await button(page, "New schedule").first().click();
    await expect(region(page, "Preview")).toContainText(
      /first game's turn comes.*A round keeps 1 browser busy.*last 2 checks/,
    );
  });

  await test.step("a banner and a link out wait with before and after", async () => {
    const banner =
      '<a href="https://casino.example/" style="position:fixed;top:0;left:0;padding:16px;background:gold;z-index:9">Win big today</a>';
    game.edit = (name, text) => (name === "index.html" ? text + banner : text);
    await goTo(page, "Games");
    await follow(page, "Firefly Night");
    await startRun(page, "Check now");
    await expectVerdict(page, "Playable");
    await goTo(page, "Changes");
    const changes = page.getByRole("list", { name: "Changes" });
    await expect(changes).toContainText("Links to a new site: casino.example");
    await expect(changes).toContainText("Shows new text: Win big today");
    await expectPicture(changes.getByAltText(/After/));
    await changes.getByRole("checkbox").check();
    await look(page, testInfo, "changes");
    await region(page, "Selection").getByRole("button", { name: "Reject" }).click();
    await expect(changes).toBeHidden();
    await button(page, "Rejected").click();
    await button(page, "Approve").click();
    await expect(page.getByText("Nothing here")).toBeVisible();
  });

  await test.step("a partner with no account sends a build, reads its report, and sees it approved", async () => {
    await goTo(page, "Submissions");
    await page.getByLabel("Partner").fill("Moth <Games>");
    await button(page, "Create link").click();
    const link = await page.getByLabel("Upload link", { exact: true }).inputValue();
    await page.context().clearCookies();
    await page.goto(link);
    const buffer = await zipOf({ "index.html": arcade({ eachFrame: "if (played > 5) level.rooms" }) });
    await expect(page.getByLabel("Zip file")).toBeEnabled();
    await page
      .getByLabel("Zip file")
      .setInputFiles({ name: "Rocks.zip", mimeType: "application/zip", buffer });
    await button(page, "Send and check").click();
    await page.getByRole("link", { name: "See the report" }).click(PLAYING);
    await expectVerdict(page, "Broken");
    await expectPicture(region(page, "Findings").locator("img").first());
    await look(page, testInfo, "partner-report");
    await enter(page, baseURL, portal);
    await goTo(page, "Submissions");
    await page.getByLabel("A note for the partner").fill("It crashes, but we take it.");
    await look(page, testInfo, "submissions");
    await button(page, "Approve").click();
    await expect(page.getByRole("list", { name: "Submissions" })).toContainText("Approved");
    await page.goto(link);
    await expect(region(page, "Sent so far")).toContainText(/Approved.*we take it/);
    await look(page, testInfo, "upload-link");
  });
});

test("a portal triages its morning, and a partner sees only their own", async ({
  page,
  start,
  settings,
  baseURL,
}, testInfo) => {
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
  const portal = portalOf(await newMember(platform, "ada@example.com"));
  const { api, workspace } = portal;
  const games = await portal.addGames(4);
  const rows = games.map(
    ({ target }, index) => `${target},${index < 1 ? "Moth" : "Arcade"},${(index + 1) * 700},id-${index}`,
  );
  await api.catalogue.import({
    workspace,
    list: { text: `url,project,Plays a day,Outside id\n${rows.join("\n")}` },
  });
  await portal.schedule({ cadence: MONTHS_AWAY });
  const down = failing("crashed", ["TypeError: sdk is null"]);
  for (const game of games.slice(0, 3)) await portal.check(game, down, down);
  await portal.check(games[3]!, "playable");
  const partner = await joinAs(portal, "member", "moth@example.com");
  await platform.close();
  await start("web");
  await enter(page, baseURL, portal);
  await look(page, testInfo, "games");

  await goTo(page, "Incidents");
  const open = page.getByRole("list", { name: "Open incidents" });
  await expect(open).toContainText("Game 0, Game 1, Game 2");
  await open.getByRole("link").click();
  await page.getByLabel("New note").fill("Mailed <b>Moth</b>.");
  await button(page, "Add note").click();
  await expect(region(page, "Notes").getByText("ada@example.com")).toBeVisible();
  await page.getByLabel("Select Game 2").check();
  await look(page, testInfo, "incident");
  await button(page, "Split the selected games off").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Game 2 is broken");
  await goTo(page, "Incidents");
  await page.getByLabel("Select Game 2 is broken").check();
  await button(page, "Select all 2").click();
  await region(page, "Selection").getByLabel("Owner").selectOption("ada@example.com");
  await expect(open.getByText("Owner: ada@example.com")).toHaveCount(2);
  await button(page, "Wait on partner").click();
  await expect(open.getByText("Waiting on partner")).toHaveCount(2);
  await look(page, testInfo, "incidents");

  await goTo(page, "Catalogue");
  await page.getByLabel("Filter by status").selectOption("broken");
  await page.getByLabel("Sort").selectOption("Plays a day");
  await expect(page.locator("tbody tr")).toHaveText([/Game 2.*It fails with.*2100/, /Game 1/, /Game 0/]);
  await page.getByLabel("Select every game on this page").check();
  await look(page, testInfo, "catalogue");
  await button(page, "Check").click();
  await expect(region(page, "Selection")).toContainText("Queued 3 runs.");
  await follow(page, "Game 2");
  await button(page, "Verify by hand").click();
  await button(page, "It works").click();
  await button(page, "Pause").click();
  await expect(page.getByRole("main")).toContainText(/It is paused.*ada@example.com has played it.*Verified/);
  await look(page, testInfo, "game");
  await page.goto(`/${workspace}/projects`);
  await expect(page.getByRole("list", { name: "Projects" }).getByRole("listitem")).toHaveText([
    /Arcade.*1 broken.*1 verified.*1 playable/,
    /Moth/,
    /My games/,
  ]);

  await goTo(page, "Settings");
  await button(page, "Choose the projects of moth@example.com").click();
  await page.getByRole("dialog").getByLabel("Limit to some projects").check();
  await page.getByRole("dialog").getByLabel("Moth", { exact: true }).check();
  await button(page, "Save projects").click();
  await expect(region(page, "Members")).toContainText("Only Moth");
  await look(page, testInfo, "team");

  const refused: string[] = [];
  page.on("response", (response) =>
    response.status() === 403 || response.status() === 207 ? refused.push(response.url()) : undefined,
  );
  await enter(page, baseURL, partner);
  await expect(page.getByRole("list", { name: "Games" }).getByRole("heading")).toHaveText(["Game 0"]);
  await look(page, testInfo, "partner");
  await follow(page, "Game 0");
  await follow(page, "See the evidence");
  await expectVerdict(page, "Broken");
  for (const place of ["Catalogue", "Changes", "Runs", "Incidents"]) await goTo(page, place);
  await expect(open.getByRole("listitem")).toHaveText([/Game 0 is broken/]);
  await open.getByRole("link").click();
  await expect(region(page, "Games").getByRole("listitem")).toHaveCount(1);
  expect(refused).toEqual([]);
});
