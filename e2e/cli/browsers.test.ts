import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { descendantsOf, stillAlive } from "../processes";
import { playproof, reportsIn, scratchFolder, start } from "./cli";

const folder = scratchFolder();

test("both samples get their verdicts in each browser, and the saved run is judged and replayed there", async () => {
  const out = join(folder, "runs");
  const args = [
    "--browser",
    "webkit,Chromium",
    "--browser",
    "firefox",
    "--depth",
    "quick",
    "--json",
    "--out",
    out,
  ];
  const { status, stdout } = await playproof([
    "check",
    "samples/working",
    "samples/broken",
    "--offline",
    ...args,
  ]);
  const [working, broken] = reportsIn(stdout);
  const verdicts = ({ browsers }) => browsers.map(({ name, verdict }) => `${name} ${verdict}`);
  expect(status).toBe(1);
  expect(verdicts(working)).toEqual(["chromium playable", "firefox playable", "webkit playable"]);
  expect(verdicts(broken)).toEqual(["chromium broken", "firefox broken", "webkit broken"]);
  expect(working.browser).toEqual({ name: "chromium", version: expect.stringMatching(/^\d+\./) });
  expect(broken.findings.map(({ code }) => code)).not.toContain("browser-specific");
  expect(readFileSync(join(out, "samples-working/report.html"), "utf8")).toContain("WebKitGTK");

  expect(reportsIn((await playproof(["judge", join(out, "samples-working"), "--json"])).stdout)).toEqual([
    working,
  ]);
  const replayed = await playproof(["replay", join(out, "samples-working/browsers/webkit"), "--json"]);
  expect(JSON.parse(replayed.stdout).outcome).toBe("same");
});

test.each([
  [["--browser", "safari"], {}, "Use one of chromium, firefox, webkit"],
  [["--browser", "firefox", "--device", "mobile"], {}, "Only Chromium stands for a phone"],
  [["--browser", "firefox"], { PATH: folder }, "sudo apt-get install firefox-esr xvfb"],
  [["--browser", "webkit"], { PATH: folder }, "sudo apt-get install webkit2gtk-driver xvfb"],
])("%s is refused before any game is played", async (args, env, words) => {
  const { status, stdout, stderr } = await playproof(["check", "samples/working", ...args], { env });
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(words)]);
});

test.each(["firefox", "webkit"])(
  "a command that is killed leaves no process or folder of %s",
  async (name) => {
    const temporary = join(folder, name);
    mkdirSync(temporary);
    const args = ["check", "samples/working", "--depth", "quick", "--browser", name];
    const { child, said } = start(args, { env: { TMPDIR: temporary } });
    await said(`${name}: Looking for the way in`);
    const own = await vi.waitFor(
      () => {
        // Stopped, it starts no further window while its processes are listed.
        child.kill("SIGSTOP");
        const found = descendantsOf(child.pid!).filter(({ command }) => /firefox|webkit|xvfb/i.test(command));
        // Its browser is still starting.
        if (found.length <= 3) child.kill("SIGCONT");
        expect(found.length).toBeGreaterThan(3);
        return found;
      },
      { timeout: 60_000, interval: 200 },
    );
    const folders = () => readdirSync(temporary).filter((entry) => entry.startsWith("playproof-browser-"));
    const before = folders();
    child.kill("SIGKILL");
    expect(before).not.toEqual([]);
    await expect.poll(() => [stillAlive(own), folders()], { timeout: 30_000 }).toEqual([[], []]);
  },
);
