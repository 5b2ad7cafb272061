import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { onBothDatabases, test } from "../support/fixtures";
import { startReceiver } from "../support/receivers";
import {
  alert,
  button,
  checkUrl,
  expectAccessible,
  expectPicture,
  expectVerdict,
  goTo,
  PLAYING,
  region,
  signIn,
  signUp,
} from "../support/steps";

const rows = (page: Page, list: string) =>
  page.getByRole("list", { name: list, exact: true }).getByRole("listitem");
const cleanUps: (() => unknown)[] = [];
test.afterAll(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});

onBothDatabases(() => {
  test("a team schedules a game, and hears once when it breaks and once when it recovers", async ({
    page,
    game,
    start,
    database,
  }) => {
    const hook = await startReceiver();
    const missing = await startReceiver(() => ({
      status: 404,
      headers: { "content-type": "text/html" },
      body: "<h1>Not found</h1>",
    }));
    cleanUps.push(hook.close, missing.close);
    await start("serve", {
      PLAYPROOF_ALLOW_PRIVATE: [game.host, hook.host, missing.host].join(),
    });
    // The screens are the same on both databases.
    const audit = () => database === "PGlite" && expectAccessible(page);
    let secret = "";
    const heard = () =>
      hook.received.map(({ body, headers }) => new Webhook(secret).verify(body, headers as any) as any);

    await test.step("a game that no schedule watches breaks, and opens no incident", async () => {
      await signUp(page);
      game.redirectTo = missing.url;
      await checkUrl(page, game.url);
      await expectVerdict(page, "Broken");
      await goTo(page, "Incidents");
      await expect(page.getByText("No game is being watched")).toBeVisible();
    });

    await test.step("add a channel, and test it", async () => {
      await goTo(page, "Alerts");
      await button(page, "New channel").click();
      await page.getByLabel("Name").fill("On call");
      await page.getByLabel("Kind").selectOption("Webhook");
      await page.getByLabel("Webhook address").fill("hooks");
      await button(page, "Save channel").click();
      await expect(alert(page)).toContainText("whole address");
      await audit();
      await page.getByLabel("Webhook address").fill(hook.url);
      await button(page, "Save channel").click();
      secret = await page.getByLabel("Signing secret").inputValue();
      await button(page, "Send a test").click();
      await expect(rows(page, "Messages")).toHaveText([/^SentA test from Playproof/]);
      await audit();
    });

    await test.step("add a schedule, with its next rounds shown", async () => {
      await goTo(page, "Schedules");
      await button(page, "New schedule").click();
      await page.getByLabel("Name").fill("Yearly");
      await page.getByLabel("Repeats").selectOption("By a cron expression");
      await page.getByLabel("Expression", { exact: true }).fill("* * * * *");
      await expect(region(page, "Preview")).toContainText("at least 5 minutes apart");
      await page
        .getByLabel("Expression", { exact: true })
        .fill(`30 6 1 ${((new Date().getMonth() + 6) % 12) + 1} *`);
      await page.getByLabel("Time zone").fill("Asia/Tokyo");
      await expect(region(page, "Preview")).toContainText(/06:30.*checks 1 game.*Asia\/Tokyo/);
      await button(page, "One-off window").click();
      await page.getByLabel("From").fill("2099-01-01T00:00");
      await page.getByLabel("Until").fill("2099-01-02T00:00");
      await audit();
      await button(page, "Save schedule").click();
      await expect(rows(page, "Schedules")).toHaveText([/1 maintenance window.*next check/]);
      await button(page, "Run now").click();
    });

    await test.step("a second run confirms the failure, and one message leads to the incident", async () => {
      await expect.poll(() => heard().length, PLAYING).toBe(2);
      const { type, data } = heard()[1];
      expect([type, data.title]).toEqual(["incident.opened", "Firefly night is broken"]);
      expect((await fetch(data.pictureUrl)).headers.get("content-type")).toBe("image/jpeg");
      await page.goto(data.url);
      await expectPicture(page.getByAltText("What the game showed"));
      await button(page, "Acknowledge").click();
      await button(page, "Snooze").click();
      await button(page, "4 hours").click();
      await expect(page.getByRole("main").getByRole("status").first()).toContainText(
        /by ada@example.com.*Snoozed until/,
      );
      await audit();
      await goTo(page, "Games");
      await expect(button(page, "Broken 1")).toBeVisible();
    });

    await test.step("the game is repaired, and one message says so", async () => {
      game.redirectTo = undefined;
      await goTo(page, "Schedules");
      await button(page, "Run now").click();
      await expect.poll(() => heard().length, PLAYING).toBe(3);
      // At its first pass, it has taken its name from its page's title.
      expect(heard()[2].data.title).toBe("Firefly Night has recovered");
      await goTo(page, "Incidents");
      await expect(rows(page, "Closed incidents")).toHaveText([/^RecoveredFirefly Night was broken/]);
      await audit();
    });

    await test.step("the dashboard leads to its runs by keyboard, and they export", async () => {
      await goTo(page, "Dashboard");
      await expect(page.getByRole("link", { name: /^Could be played/ })).toContainText("33.3%");
      await button(page, "24 hours").click();
      const periods = region(page, "Runs by verdict").getByRole("link");
      await expect(periods).toHaveCount(24);
      await page.reload();
      await expect(periods).toHaveCount(24);
      await audit();
      await periods.last().press("Home");
      await page.keyboard.press("Enter");
      await expect(page.getByText("No matching runs")).toBeVisible();
      await page.goBack();
      await region(page, "Top findings").getByRole("link", { name: "unreachable 2 runs" }).click();
      await expect(rows(page, "Runs")).toHaveText([/In a batch.*Confirming run/, /By hand/]);
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        button(page, "Export CSV").click(),
      ]);
      expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toHaveLength(4);
      expect(heard()).toHaveLength(3);
    });
  });

  test("the wall pages, searches and filters in its address", async ({ page, start }) => {
    await start("web");
    await signUp(page);
    const text = Array.from(
      { length: 30 },
      (_, n) => `https://games.example/${n}/,Game ${n},${n < 4 ? "kids" : ""}`,
    ).join("\n");
    const workspace = new URL(page.url()).pathname.slice(1);
    const data = { workspace, list: { text: `url,name,tags\n${text}` } };
    await page.request.post("/api/trpc/catalogue.import", {
      data,
      headers: { origin: new URL(page.url()).origin },
    });
    await page.goto(`/${workspace}?project=junk&page=x`);
    const cards = rows(page, "Games");
    await expect(cards).toHaveCount(24);
    await button(page, "Next page").click();
    await expect(cards).toHaveCount(6);
    await page.getByLabel("Search games").pressSequentially("game 2");
    await expect(cards).toHaveCount(12);
    await page.getByLabel("Filter by tag").selectOption("kids");
    await expect(button(page, "Unchecked 1")).toBeVisible();
    await button(page, "Broken 0").click();
    await expect(page.getByText("No broken games")).toBeVisible();
    await page.goBack();
    await expect(page).toHaveURL(/q=game\+2&tag=kids$/);
    await page.reload();
    await expect(cards).toHaveText([/Game 2/]);

    await test.step("a link keeps its filters through signing in", async () => {
      const link = page.url();
      await page.context().clearCookies();
      await page.goto(link);
      await signIn(page, "ada@example.com");
      await expect(page).toHaveURL(link);
    });

    await test.step("a project's wall takes a new game, and leaves a known one where it is", async () => {
      await page.goto(`/${workspace}/projects`);
      await page.getByLabel("Project name").fill("Portal");
      await button(page, "Add project").click();
      const wall = (await page.getByRole("link", { name: "Portal" }).getAttribute("href"))!;
      for (const path of ["7", "space-hop"]) {
        await page.goto(wall);
        await expect(button(page, "Check game")).toBeEnabled();
        await checkUrl(page, `https://games.example/${path}/`);
      }
      await page.goto(wall);
      await expect(cards).toHaveText([/Space hop/]);
    });
  });
});
