import { expect, type Page } from "@playwright/test";
import { test } from "../support/fixtures";
import { alert, button, follow, goTo, openTab, region, signUp } from "../support/steps";

const HOME = "/night-studio";

/** Calls a procedure as the page's user, as another tab would. */
async function elsewhere(page: Page, path: string, input: object = {}, method = "POST") {
  const data = { workspace: "night-studio", ...input };
  const headers = { origin: new URL(page.url()).origin };
  const query = method === "GET" ? { params: { input: JSON.stringify(data) } } : { data };
  const response = await page.request.fetch(`/api/trpc/${path}`, { method, headers, ...query });
  expect(response.ok(), await response.text()).toBe(true);
  return (await response.json()).result.data;
}

const stored = (page: Page, path: string, input = {}) => elsewhere(page, path, input, "GET");

async function addGames(page: Page, names: string[]) {
  const text = ["url,name", ...names.map((name) => `https://games.example/${name}/,${name}`)].join("\n");
  await elsewhere(page, "catalogue.import", { list: { text } });
  return (await stored(page, "catalogue.search")).games as { id: string; name: string }[];
}

async function save(page: Page, name: string) {
  await button(page, name).click();
  await expect(page.getByRole("status").filter({ hasText: "Saved." })).toBeVisible();
}

test.beforeEach(async ({ page, start }) => {
  await start("web");
  await signUp(page);
});

test("a save after Back keeps what the last save changed", async ({ page }) => {
  const leaveAndComeBack = async () => {
    await follow(page, "Audit log");
    await expect(region(page, "Audit log")).toBeVisible();
    await page.goBack();
  };
  await elsewhere(page, "healing.savePolicy", { overrides: { autopilot: true } });
  await page.goto(`${HOME}/settings/healing`);
  await page.getByLabel("Autopilot", { exact: true }).selectOption("false");
  await save(page, "Save policy");
  await leaveAndComeBack();
  await page.getByLabel("Patches for each failure").fill("2");
  await save(page, "Save policy");
  expect((await stored(page, "healing.policy")).overrides).toEqual({
    autopilot: false,
    max_patches_per_failure: 2,
  });
  await expect(page.getByLabel("Autopilot", { exact: true })).toHaveValue("false");

  const none = { calls: null, tokens: null, cost: null };
  const own = { provider: "anthropic", model: "seer" };
  await elsewhere(page, "model.save", {
    settings: { source: "own", own, key: "sk-one", reviews: true, runBudget: none, monthBudget: none },
  });
  await page.goto(`${HOME}/settings/model`);
  await expect(button(page, "Save")).toBeEnabled();
  await page.getByLabel("Dollars a month").fill("20");
  await save(page, "Save");
  await leaveAndComeBack();
  await expect(page.getByLabel("Dollars a month")).toHaveValue("20");
  await page.getByLabel("Review frames").uncheck();
  await save(page, "Save");
  expect(await stored(page, "model.settings")).toMatchObject({ reviews: false, monthBudget: { cost: 20 } });
});

test("a save leaves another tab's changes alone, and is refused where they clash", async ({ page }) => {
  const [{ id: gameId }] = (await addGames(page, ["hop"])) as [{ id: string; name: string }];
  const { id: projectId } = await elsewhere(page, "projects.create", { name: "Arcade" });
  await page.goto(`${HOME}/games/${gameId}?tab=settings`);
  await expect(button(page, "Save settings")).toBeEnabled();
  const name = region(page, "Settings").getByLabel("Name", { exact: true });
  await name.fill("Space hop");
  await elsewhere(page, "catalogue.tag", { gameIds: [gameId], add: ["featured"] });
  await elsewhere(page, "catalogue.move", { gameIds: [gameId], projectId });
  await save(page, "Save settings");
  expect(await stored(page, "games.get", { gameId })).toMatchObject({
    name: "Space hop",
    tags: ["featured"],
    projectId,
  });
  await expect(page.getByLabel("Tags")).toHaveValue("featured");

  await name.fill("Mine");
  await page.getByLabel("Locale").fill("de");
  await elsewhere(page, "games.update", { gameId, settings: { name: "Theirs" } });
  await button(page, "Save settings").click();
  await expect(alert(page)).toContainText("name (now “Theirs”)");
  await expect(name).toHaveValue("Mine");
  expect(await stored(page, "games.get", { gameId })).toMatchObject({ name: "Theirs", locale: null });
  await save(page, "Save settings");
  expect(await stored(page, "games.get", { gameId })).toMatchObject({ name: "Mine", locale: "de" });
});

test("an unsaved template or recording is not left without a question", async ({ page }) => {
  const asked: string[] = [];
  let answer: "accept" | "dismiss" = "dismiss";
  page.on("dialog", (dialog) => {
    asked.push(dialog.message() || dialog.type());
    return dialog[answer]();
  });
  const tryToLeave = async (question: string) => {
    const here = page.url();
    asked.length = 0;
    await page.getByRole("navigation", { name: "Workspace" }).getByRole("link", { name: "Alerts" }).click();
    await page.evaluate(() => history.back());
    await expect.poll(() => asked).toEqual([question, question]);
    await expect(page).toHaveURL(here);
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await expect.poll(() => asked[2]).toBe("beforeunload");
  };
  const [game] = await addGames(page, ["hop"]);

  await goTo(page, "Templates");
  await follow(page, "New template");
  await page.getByLabel("Template YAML").fill("steps:\n  - play: {} # mine\n");
  await tryToLeave("The template is not saved. Leave it?");
  await expect(page.getByLabel("Template YAML")).toContainText("# mine");
  answer = "accept";
  await page.evaluate(() => history.back());
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Templates");

  answer = "dismiss";
  await page.goto(`${HOME}/games/${game!.id}`);
  await openTab(page, "Template");
  await follow(page, "Record a template");
  await button(page, "Start recording").click();
  await expect(page.getByText("Waiting for a browser")).toBeVisible();
  await tryToLeave("The recording is not saved. Leave it?");
  await expect(button(page, "Finish")).toBeVisible();
});

test("Back drops the catalogue's selection, so Delete takes no hidden game", async ({ page }) => {
  await addGames(
    page,
    Array.from({ length: 60 }, (_, index) => `game${index}`),
  );
  await goTo(page, "Catalogue");
  await button(page, "Next page").click();
  await page.getByLabel("Search by name").fill("game1");
  await expect(page.getByRole("row")).toHaveCount(12);
  await page.getByLabel("Select every game on this page").check();
  await expect(region(page, "Selection")).toContainText("11 games selected");
  await page.goBack();
  await expect(page.getByLabel("Search by name")).toHaveValue("");
  await expect(button(page, "Delete")).toBeHidden();
});

test("a stray key or click destroys nothing, and a double click acts once", async ({
  page,
  browser,
  baseURL,
}) => {
  const [game] = await addGames(page, ["hop"]);

  await test.step("a new key stays on show", async () => {
    await page.goto(`${HOME}/settings/keys`);
    await button(page, "New key").click();
    await page.getByLabel("Name").fill("Gate");
    await button(page, "Create key").click();
    await expect(page.getByLabel("Your key")).toBeVisible();
    await page.mouse.click(5, 5);
    await page.getByLabel("Your key").click();
  });

  await test.step("the second click of a double click does nothing, however late it lands", async () => {
    await page.goto(`${HOME}/settings`);
    await page.getByLabel("Role", { exact: true }).selectOption("admin");
    await button(page, "Invite").click();
    const link = await page.getByLabel("Invitation link").inputValue();
    const sent: string[] = [];
    page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });

    const guest = await browser.newPage({ baseURL });
    await guest.goto(link);
    await guest.getByLabel("Email").fill("bo@example.com");
    await guest.getByLabel("Password").fill("a long enough password");
    await button(guest, "Create account").click();
    await guest.waitForURL(`**${HOME}`);
    await guest.close();
    expect(sent).toEqual([]);

    await button(page, "Invite").evaluate((element: HTMLButtonElement) => {
      element.click();
      element.click();
    });
    await expect(page.getByLabel("Invitation link")).not.toHaveValue(link);
    expect(await stored(page, "invitations.list")).toHaveLength(1);
  });

  await test.step("a role changes only when that is confirmed", async () => {
    const roles = async () =>
      (await stored(page, "members.list")).map(({ role }: { role: string }) => role).sort();
    await page.reload();
    await button(page, "Admin: change the role of bo@example.com").click();
    await page.getByLabel("New role").press("ArrowUp");
    await expect(page.getByRole("dialog")).toContainText("deleted for good");
    expect(await roles()).toEqual(["admin", "owner"]);
    await button(page, "Change role").click();
    await expect.poll(roles).toEqual(["member", "owner"]);
  });

  await test.step("a badge is revoked only when that is confirmed", async () => {
    await page.goto(`${HOME}/games/${game!.id}`);
    await openTab(page, "Badge");
    await button(page, "Create badge").click();
    await button(page, "Revoke badge").click();
    await expect(button(page, "Revoke for good")).toBeVisible();
    expect(await stored(page, "badges.url", { gameId: game!.id })).toContain("/api/badges/");
    await button(page, "Revoke for good").click();
    await expect(button(page, "Create badge")).toBeVisible();
  });
});
