import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { isProgram } from "@/server/platform/browser/installed";
import { site } from "../agent/harness";
import { arcade } from "../fixtures/arcade";
import { zipOf } from "../support/zips";
import { playproof, scratchFolder } from "./cli";

const cwd = scratchFolder();
const read = (path: string) => readFileSync(join(cwd, path));
const XVFB = "/usr/bin/Xvfb";
const NO_DISPLAY = { DISPLAY: "", WAYLAND_DISPLAY: "" };

/** The zip is as the app gives it for an uploaded build. */
beforeAll(async () => {
  mkdirSync(join(cwd, "build"));
  writeFileSync(join(cwd, "build/index.html"), arcade());
  await playproof("check build --depth quick --offline --out run".split(" "), { cwd });
  const names: string[] = JSON.parse(read("run/run.json").toString()).files;
  const report = { ...JSON.parse(read("run/report.json").toString()), target: "upload:1" };
  const files = Object.fromEntries(names.map((name) => [name, read(`run/${name}`)]));
  writeFileSync(join(cwd, "run.zip"), await zipOf({ ...files, "report.json": JSON.stringify(report) }));
  writeFileSync(join(cwd, "build.zip"), await zipOf({ "index.html": arcade() }));
});

test("a run's zip is replayed on a local build, and its pictures go beside it", async () => {
  const { status, stdout } = await playproof("replay run.zip --target build --json".split(" "), { cwd });
  expect([status, JSON.parse(stdout).outcome]).toEqual([0, "same"]);
  expect(existsSync(join(cwd, "run-replay", JSON.parse(stdout).clip))).toBe(true);
});

test.each([
  ["run.zip", "Name yours with --target"],
  ["build.zip", "is not a run's download"],
  ["build/index.html", "it is not a zip file"],
])("replay %s says: %s", async (file, words) => {
  expect(await playproof(["replay", file], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});

test.runIf(process.platform === "linux")("--headed says when there is no display", async () => {
  const said = expect.stringContaining("There is no display");
  const headed = (env) => playproof(["replay", "run", "--headed"], { cwd, env });
  expect(await headed(NO_DISPLAY)).toMatchObject({ status: 2, stderr: said });
  expect(await headed({ ...NO_DISPLAY, DISPLAY: join(cwd, "gone:0") })).toMatchObject({
    status: 3,
    stdout: said,
  });
});

test.runIf(process.env.CI || isProgram(XVFB))("--headed plays in a window, at the game's pace", async () => {
  const display = spawn(XVFB, ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]);
  onTestFinished(() => void display.kill());
  const DISPLAY = `:${String((await once(display.stdout, "data"))[0]).trim()}`;
  // The game's own clocks are virtual, so the real one is read from when its requests come.
  const times: number[] = [];
  const tick = (response) => response.end(String(times.push(performance.now())));
  const frames = 240;
  const { url } = await site({
    "/": arcade({
      setup: `let count = 0; const drawn = draw;
        draw = () => { drawn(); if (count++ % ${frames} === 0) fetch("/tick?" + count); }`,
    }),
    "/tick": tick,
  });
  const evidence = JSON.parse(read("run/evidence.json").toString());
  const flags = ["--headed", "--json", "--target", url];
  const same = await playproof(["replay", "run.zip", ...flags], { cwd, env: { DISPLAY } });
  expect(JSON.parse(same.stdout).outcome).toBe("same");

  evidence.session.timeline = { inputs: [], frames: frames + 10 };
  writeFileSync(join(cwd, "run/evidence.json"), JSON.stringify(evidence));
  times.length = 0;
  await playproof(["replay", "run", ...flags], { cwd, env: { DISPLAY } });
  expect(times).toHaveLength(2);
  expect(times[1]! - times[0]!).toBeGreaterThan(3800);
});
