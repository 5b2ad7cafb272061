import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listenOnLoopback } from "@/server/platform/builds/loopback-server";
import { samplePath } from "@/server/platform/samples";
import { descendantsOf, processes } from "../processes";
import { playproof, reportsIn, scratchFolder, start } from "./cli";

const cwd = scratchFolder();

test("Ctrl-C leaves no process, no scratch folder and no half-written run", async () => {
  const temporary = join(cwd, "tmp");
  mkdirSync(temporary);
  const run = start(["check", samplePath("broken"), "--offline", "--out", "run"], {
    cwd,
    env: { TMPDIR: temporary },
  });
  await run.said("discovery started");
  const started = descendantsOf(run.child.pid!).map(({ pid }) => pid);
  expect(started.length).toBeGreaterThan(1);

  run.child.kill("SIGINT");
  expect(await run.finished).toMatchObject({ status: 130, stdout: "" });
  await expect
    .poll(() => processes().filter(({ pid }) => started.includes(pid)), { timeout: 30_000 })
    .toEqual([]);
  expect(readdirSync(temporary).filter((name) => name.startsWith("play"))).toEqual([]);
  expect(readdirSync(cwd)).not.toContain("run");
});

test("a killed browser costs one target, and the next gets a new browser", async () => {
  const run = start(["check", samplePath("broken"), samplePath("working"), "--json", "--offline"], { cwd });
  await run.said("discovery started");
  const browser = descendantsOf(run.child.pid!).find(({ command }) =>
    command.includes("--remote-debugging-pipe"),
  );
  process.kill(browser!.pid, "SIGKILL");

  const { status, stdout } = await run.finished;
  expect(reportsIn(stdout).map(({ verdict }) => verdict)).toEqual(["inconclusive", "playable"]);
  expect(status).toBe(3);
});

test("an address where nothing listens is unreachable", async () => {
  const server = await listenOnLoopback(() => undefined);
  await server.close();
  const { status, stdout } = await playproof(["check", server.origin, "--offline"], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/BROKEN.*unreachable.*Fix: /s)]);
});
