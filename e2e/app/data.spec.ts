import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import postgres from "postgres";
import { startModelServer } from "../model/model-server";
import { playproof } from "../support/command";
import { test } from "../support/fixtures";
import { startPostgres } from "../support/postgres";
import {
  button,
  expectAccessible,
  expectPicture,
  expectVerdict,
  follow,
  region,
  signUp,
  startRun,
} from "../support/steps";

const REVIEW = {
  summary: "<b>Bright</b> and readable.",
  scores: [{ name: "clarity", score: 70, reason: "The score is large.", frames: [1] }],
  faults: [],
};

test("a reviewed run moves to PostgreSQL, is pruned, exported and deleted", async ({
  page,
  start,
  settings,
}) => {
  const [model, database] = await Promise.all([startModelServer(() => REVIEW), startPostgres()]);
  const sql = postgres(database.url);
  try {
    const embedded = await start("serve", {
      PLAYPROOF_MODEL: "openai-compatible/seer",
      PLAYPROOF_MODEL_URL: model.urlFor("openai-compatible"),
    });
    await signUp(page);
    await startRun(page, "Try a working sample");
    await expectVerdict(page, "Playable");
    await expect(region(page, "Model's opinion")).toContainText(REVIEW.summary);
    const firstRun = page.url();
    await startRun(page, "Check again");
    await expectVerdict(page, "Playable");
    await expectPicture(region(page, "Model's opinion").locator("img").first());
    await expectAccessible(page);
    expect(model.requests).toHaveLength(1);
    const secondRun = page.url();
    await page.goto("about:blank");
    await embedded.stop();

    const [file, moved] = [join(settings.PLAYPROOF_DATA_DIR, "move.zip"), { DATABASE_URL: database.url }];
    expect(await playproof(["backup", file, "--no-evidence"], settings)).toMatchObject({ status: 0 });
    expect(await playproof(["restore", file], { ...settings, ...moved })).toMatchObject({ status: 0 });
    await sql.begin(async (tx) => {
      await tx`select set_config('playproof.workspace_id', id::text, true) from workspaces`;
      await tx`update runs set created_at = created_at - interval '9 days', finished_at = finished_at - interval '9 days'`;
    });
    await start("serve", { ...moved, PLAYPROOF_RETENTION_DAYS: "7" });
    await expect(async () => {
      await page.goto(firstRun);
      await expect(page.getByText("evidence was deleted")).toBeVisible({ timeout: 3000 });
    }).toPass({ timeout: 60_000 });
    await expectAccessible(page);
    await page.goto(secondRun);
    await expectPicture(region(page, "Film strip").locator("img").first());

    await follow(page, "Settings");
    await follow(page, "Data");
    const download = page.waitForEvent("download");
    await follow(page, "Export workspace");
    expect(readFileSync(await (await download).path(), "latin1")).toContain("rows/runs.jsonl");
    await expectAccessible(page);
    await button(page, "Delete workspace").click();
    await page.getByLabel("Type the workspace's name").fill("Night Studio");
    await button(page, "Delete for good").click();
    await page.waitForURL(/account/);
    expect((await page.goto(secondRun))?.status()).toBe(404);
  } finally {
    await Promise.all([sql.end(), model.close()]);
    await database.stop();
  }
});
