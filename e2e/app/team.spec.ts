import { expect, type Page } from "@playwright/test";
import { onBothDatabases, test } from "../support/fixtures";
import { startMailbox } from "../support/mailbox";
import { startGitHubSignIn, startOidc } from "../support/providers";
import { alert, button, expectAccessible, follow, PASSWORD, region, signIn, signUp } from "../support/steps";

onBothDatabases(() => {
  test("a team forms on a closed server, by mail, link and single sign-on", async ({
    page,
    browser,
    start,
    baseURL,
    database,
  }) => {
    const person = { id: 1, email: "ada@example.com", verified: true };
    const [mailbox, oidc, github] = [
      await startMailbox(),
      await startOidc(baseURL!, person),
      await startGitHubSignIn(person),
    ];
    // Its pages go to the providers, which `page` may not.
    const context = await browser.newContext({ baseURL });
    const guest = await context.newPage();
    const look = (screen: Page) => database === "PGlite" && expectAccessible(screen);
    const afresh = async (url: string) => {
      await context.clearCookies();
      await guest.goto(url);
    };
    const invite = async (email: string, role: string) => {
      await page.goto("/night-studio/settings");
      await page.getByLabel("Role", { exact: true }).selectOption(role);
      await page.getByLabel("Email").fill(email);
      await button(page, "Invite").click();
      return page.getByLabel("Invitation link").inputValue();
    };

    try {
      await start("web", {
        // Empty is unset, so this has the default.
        PLAYPROOF_SIGN_UP: "",
        SMTP_URL: mailbox.url,
        ...oidc.settings,
        ...github.settings,
      });

      await test.step("the first account is free, and the second needs an invitation", async () => {
        await signUp(page);
        await guest.goto("/sign-up");
        await expect(guest.getByRole("heading", { name: "Sign-up is closed" })).toBeVisible();
        await invite("bo@example.com", "viewer");
        await look(page);
        await guest.goto(mailbox.linkFor("bo@example.com")!);
        await look(guest);
        await guest.getByLabel("Password").fill(PASSWORD);
        await button(guest, "Create account").click();
        await expect(guest).toHaveURL("/night-studio");
      });

      await test.step("a viewer gets no controls, and can have a workspace of their own", async () => {
        await expect(guest.getByLabel("Game address")).toBeHidden();
        await follow(guest, "Settings");
        await expect(region(guest, "Members").getByRole("button")).toHaveAccessibleName(
          "Leave this workspace",
        );
        await expect(guest.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
          "Team",
          "Healing",
          "Portals",
        ]);
        await guest.locator("summary").click();
        await follow(guest, "New workspace");
        await look(guest);
        await guest.getByLabel("New workspace's name").fill("Side project");
        await button(guest, "Create workspace").click();
        await expect(guest.getByLabel("Game address")).toBeVisible();
        await guest.setViewportSize({ width: 375, height: 800 });
        await button(guest, "Menu").click();
        await guest.locator("summary").click();
        await look(guest);
        await guest.setViewportSize({ width: 1280, height: 800 });
        await follow(guest, "Night Studio");
        await expect(guest).toHaveURL("/night-studio");
      });

      await test.step("a reset, a sign-out and a removal each make the old cookie worthless", async () => {
        const expectEnded = async (cookies: Awaited<ReturnType<typeof context.cookies>>) => {
          await context.addCookies(cookies);
          await guest.goto("/night-studio");
          await expect(guest).toHaveURL(/sign-in/);
        };
        const beforeReset = await context.cookies();
        await afresh("/forgot-password");
        await guest.getByLabel("Email").fill("bo@example.com");
        await button(guest, "Send the link").click();
        await expect.poll(() => mailbox.linkFor("bo@example.com")).toContain("reset-password");
        await guest.goto(mailbox.linkFor("bo@example.com")!);
        await guest.getByLabel("New password").fill("another long password");
        await button(guest, "Set password").click();
        await expect(guest).toHaveURL("/night-studio");
        const beforeSignOut = await context.cookies();
        await button(guest, "Sign out").click();
        await guest.waitForURL(/sign-in/);
        for (const cookies of [beforeReset, beforeSignOut]) await expectEnded(cookies);

        await signIn(guest, "bo@example.com", "another long password");
        await expect(guest).toHaveURL("/night-studio");
        await page.reload();
        await button(page, "Remove bo@example.com").click();
        await button(page, "Remove").click();
        await expect(region(page, "Members").getByRole("listitem")).toHaveCount(1);
        await expectEnded(await context.cookies());
      });

      await test.step("a provider opens no account by an unverified address, until its owner connects it", async () => {
        await button(guest, "Continue with GitHub").click();
        await expect(alert(guest)).toContainText("already has an account");
        await look(guest);
        await signIn(guest, "ada@example.com");
        await follow(guest, "ada@example.com");
        await button(guest, "Connect GitHub").click();
        await expect(button(guest, "Disconnect GitHub")).toBeVisible();
        await afresh("/night-studio/catalogue");
        await button(guest, "Continue with GitHub").click();
        await expect(guest).toHaveURL("/night-studio/catalogue");

        Object.assign(person, { id: 2, verified: false });
        for (const provider of ["GitHub", "Studio login"]) {
          await afresh("/sign-in");
          await button(guest, `Continue with ${provider}`).click();
          await expect(alert(guest)).toContainText("already has an account");
        }
      });

      await test.step("a newcomer from the company's login needs an invitation too", async () => {
        Object.assign(person, { id: 3, email: "cy@example.com", verified: true });
        await afresh("/sign-in");
        await button(guest, "Continue with Studio login").click();
        await expect(alert(guest)).toContainText("Sign-up is closed");
        await guest.goto(await invite("", "member"));
        await button(guest, "Continue with Studio login").click();
        await expect(guest).toHaveURL("/night-studio");
        await page.reload();
        await expect(button(page, "Remove cy@example.com")).toBeEnabled();
        await page.getByLabel("change the role of cy@example.com").click();
        await page.getByLabel("New role").selectOption("admin");
        await button(page, "Change role").click();
      });

      await test.step("the audit log has it all", async () => {
        await follow(page, "Audit log");
        await page.getByRole("searchbox").fill("member.");
        await expect(region(page, "Audit log").getByRole("listitem")).toHaveText([
          /role changed.*cy@.*to: admin/,
          /joined.*cy@/,
          /removed.*bo@.*ada@/,
          /joined.*bo@/,
        ]);
        await look(page);
      });
    } finally {
      await context.close();
      for (const server of [mailbox, oidc, github]) await server.close();
    }
  });
});
