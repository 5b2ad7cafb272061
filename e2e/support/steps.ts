import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

export const PASSWORD = "a long enough password";
/** For a whole check, on a busy machine. */
export const PLAYING = { timeout: 180_000 };

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const alert = (page: Page) => page.getByRole("main").getByRole("alert");

export async function signUp(page: Page, email = "ada@example.com", workspace = "Night Studio") {
  await page.goto("/sign-up");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByLabel("Workspace name").fill(workspace);
  await button(page, "Create account").click();
  await page.waitForURL((url) => url.pathname !== "/sign-up");
  await expect(page.getByText("Check your first game")).toBeVisible();
}

export async function signIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

export const follow = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).first().click();

export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

/** Follows a link of the menu. */
export async function goTo(page: Page, place: string) {
  await page.getByRole("navigation", { name: "Workspace" }).getByRole("link", { name: place }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(place);
}

/** Presses a button that starts a run, and waits for the new run's page. */
export async function startRun(page: Page, name: string) {
  const before = page.url();
  await button(page, name).click();
  await page.waitForURL((url) => url.href !== before && /\/runs\/[\w-]+$/.test(url.pathname));
}

export async function checkUrl(page: Page, url: string) {
  await page.getByLabel("Game address").fill(url);
  await startRun(page, "Check game");
}

export async function expectVerdict(page: Page, verdict: string) {
  await expect(region(page, "Verdict")).toBeVisible(PLAYING);
  expect(await region(page, "Verdict").innerText()).toMatch(new RegExp(`^${verdict}\\b`));
}

export async function expectPicture(image: Locator) {
  await image.scrollIntoViewIfNeeded();
  await expect
    .poll(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth))
    .toBeGreaterThan(0);
}

/** No axe finding, in light on a desktop or in dark on a phone, and no sideways scrolling on either. */
export async function expectAccessible(page: Page) {
  for (const [colorScheme, width] of [
    ["dark", 375],
    ["light", 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)).toEqual(
      [],
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
