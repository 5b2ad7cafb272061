import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import sharp from "sharp";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { attemptKey } from "@/server/services/evidence/locations";
import { completeRun } from "@/server/services/runs/end-run";
import { test } from "../support/fixtures";
import { newMember } from "../support/members";
import { runningRun } from "../support/runs";
import { expectAccessible, region } from "../support/steps";
import { TOURED } from "../support/toured";
import { unzip } from "../support/unzip";

test("a broken run leads with its fault, shows what was reached, and is one download", async ({
  page,
  start,
  settings,
  baseURL,
}) => {
  const platform = await openPlatform(loadConfig({ ...settings, PLAYPROOF_LOG_LEVEL: "error" }));
  const member = await newMember(platform);
  const run = await runningRun(member);
  const store = (path: string, bytes: Buffer) => platform.store.write(`${attemptKey(run)}/${path}`, bytes);
  const pictures = TOURED.map!.screens.map(({ picture }) => picture!);
  for (const [index, path] of pictures.entries()) {
    const background = `hsl(${index * 30}, 40%, 40%)`;
    await store(
      path,
      await sharp({ create: { width: 80, height: 60, channels: 3, background } })
        .webp()
        .toBuffer(),
    );
  }
  for (const name of ["report.json", "evidence.json", "answers.sealed"]) await store(name, Buffer.from("{}"));
  await completeRun(member.scope, run, TOURED);
  const { link } = await member.api.shares.create({ workspace: member.workspace, runId: run.id });
  await platform.close();
  await start("web");
  const [name, value] = member.cookie.split("=") as [string, string];
  await page.context().addCookies([{ name, value, url: baseURL }]);

  async function expectReport(file: string) {
    await expect(page.getByRole("heading", { level: 2 }).nth(1)).toHaveText("Findings");
    await expect(region(page, "Findings")).toContainText(`at build (${file}:112) at <b>tick</b> (game.wasm)`);
    await expect(region(page, "Findings")).toContainText("Hold ArrowLeft 0.4 s");
    await expect(region(page, "Earlier faults").getByRole("listitem")).toHaveText([
      /Fixed/,
      /Still there/,
      /Not reached/,
    ]);
    await expect(region(page, "What was reached")).toContainText("Code that ran71%");
    const last = await region(page, "Map").locator("image").last().getAttribute("href");
    expect((await page.request.get(last!)).headers()["content-type"]).toBe("image/webp");
    await expectAccessible(page);
  }

  await page.goto(`/${member.workspace}/runs/${run.id}`);
  await expectReport("src/level.ts");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the run" }).click();
  const download = await downloading;
  await expect(page.getByLabel("Then run")).toHaveValue(
    `playproof replay ${download.suggestedFilename()} --headed`,
  );
  const files = await unzip(await readFile(await download.path()));
  expect(Object.keys(files).sort()).toEqual([...pictures, "evidence.json", "report.json"].sort());

  await page.context().clearCookies();
  expect((await page.request.get(download.url())).status()).toBe(401);
  await page.goto(link);
  await expectReport("level.ts");
});
