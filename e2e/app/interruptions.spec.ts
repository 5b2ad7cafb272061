import { expect } from "@playwright/test";
import { stillAlive } from "../processes";
import { test } from "../support/fixtures";
import { startGameHost } from "../support/game-host";
import { freePort } from "../support/ports";
import { startPostgres, testsPostgres } from "../support/postgres";
import { button, checkUrl, expectVerdict, PLAYING, region, signUp, startRun } from "../support/steps";

test("runs outlive a cancel, a dead browser and a restart, and the server leaves no process", async ({
  page,
  game,
  start,
}) => {
  const server = await start("serve");
  await signUp(page);

  await test.step("a second server on the data folder, and a lone worker, are refused", async () => {
    await expect(start("serve", { PORT: String(await freePort()) })).rejects.toThrow(
      "in use by another Playproof",
    );
    await expect(start("worker")).rejects.toThrow("needs PostgreSQL");
  });

  await test.step("a cancel ends the run and hangs up on the game", async () => {
    game.stall();
    await checkUrl(page, game.url);
    await expect.poll(game.waiting).toBeGreaterThan(0);
    await button(page, "Cancel run").click();
    await expectVerdict(page, "Cancelled");
    await expect.poll(game.waiting, { timeout: 15_000 }).toBe(0);
  });

  await test.step("a browser that dies is no verdict on the game: a new one tries again", async () => {
    await startRun(page, "Check again");
    await expect.poll(game.waiting).toBeGreaterThan(0);
    const browser = server.descendants().find(({ command }) => command.includes("--remote-debugging-pipe"));
    const asked = game.requests;
    process.kill(browser!.pid, "SIGKILL");
    await expect.poll(() => game.requests, PLAYING).toBeGreaterThan(asked);
    await expect(region(page, "Verdict")).toBeHidden();
  });

  await test.step("a restart hands that run on", async () => {
    const descendants = server.descendants();
    expect(descendants.length).toBeGreaterThan(0);
    expect(await server.stop("SIGTERM")).toBe(0);
    await expect.poll(() => stillAlive(descendants)).toEqual([]);

    game.resume();
    await start("serve");
    await expectVerdict(page, "Playable");
  });

  await test.step("a redirect to a private address that is not allowed never arrives", async () => {
    const closed = await startGameHost();
    game.redirectTo = closed.url;
    try {
      await startRun(page, "Check again");
      await expectVerdict(page, "Inconclusive");
      expect(closed.requests).toBe(0);
      expect(await region(page, "Findings").innerText()).toContain("PLAYPROOF_ALLOW_PRIVATE");
    } finally {
      closed.close();
    }
  });
});

test.describe("on PostgreSQL", () => {
  test.skip(!testsPostgres, "PostgreSQL is not installed");
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  test.beforeAll(async () => {
    postgres = await startPostgres();
  });
  test.afterAll(() => postgres.stop());

  test("a separate worker plays the next run while the server's own is busy", async ({
    page,
    game,
    start,
  }) => {
    await start("serve", { DATABASE_URL: postgres.url });
    await signUp(page);
    game.stall();
    await button(page, "Options").click();
    await page.getByLabel("Load limit in seconds").fill("300");
    await checkUrl(page, game.url);
    await expect.poll(game.waiting).toBeGreaterThan(0);

    await page.goto("/");
    await startRun(page, "Try a working sample");
    await expect(region(page, "Progress")).toContainText("Waiting for a browser");
    const worker = await start("worker", { DATABASE_URL: postgres.url });
    await expectVerdict(page, "Playable");
    await expect.poll(worker.output).toContain('"verdict":"playable"');
    expect(await worker.stop()).toBe(0);
  });
});
