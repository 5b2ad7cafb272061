import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playproof, reportsIn, scratchFolder } from "./cli";

const cwd = scratchFolder();
for (const folder of ["game", "empty", "mine", "run"]) mkdirSync(join(cwd, folder));
writeFileSync(join(cwd, "game/index.html"), "<p>A game");
writeFileSync(join(cwd, "damaged.zip"), "not a zip");
writeFileSync(join(cwd, "controls.yaml"), "\uFEFFcontrols: [wiggle]", "utf16le");
writeFileSync(join(cwd, "mine/report.json"), "my own");
writeFileSync(join(cwd, "run/report.json"), '{"version":1,"target":"gone","verdict":"playable"}');
writeFileSync(join(cwd, "run/run.json"), '{"location":"./gone","files":[]}');

test.each([
  ["check", /missing required argument/],
  ["chekc game", /Did you mean check/],
  ["check game --wat", /unknown option/],
  ["check game --device watch", /desktop, mobile/],
  ["check game --seed 1.5", /whole number/],
  ["check game --concurrency 0", /whole number from 1/],
  ["check game --out --json", /Give a path/],
  ["check game ftp://files.invalid/game", /Only http/],
  ["check http://", /not a web address/],
  ["check missing.zip", /no file or folder at missing.zip/],
  ["check empty", /no HTML page/],
  ["check damaged.zip", /cannot be unpacked/],
  ["check game --controls nothing.yaml", /no such file/],
  ["check game --controls controls.yaml", /"wiggle" is not a key/],
  ["check game --baseline empty", /not a saved run/],
  ["check game --baseline run --out run", /baseline would be lost/],
  ["check game --out mine", /would write over/],
  ["check game --out damaged.zip/run", /is a file/],
  ["check game --junit empty", /is a folder/],
  ["replay mine", /damaged/],
  ["replay run", /add --target/],
])("playproof %s is bad usage", async (command, message) => {
  const result = await playproof(command.split(" "), { cwd });
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(readFileSync(join(cwd, "mine/report.json"), "utf8")).toBe("my own");
});

test("help and version exit 0", async () => {
  expect(await playproof(["check", "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--fail-on"),
  });
  expect(await playproof(["--version"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+/),
  });
});

test("with no browser, each target is inconclusive and no database is made", async () => {
  const env = { CHROME_PATH: join(cwd, "no-browser") };
  const { status, stdout } = await playproof(
    ["check", "game", "game/index.html", "--json", "--concurrency", "2"],
    { cwd, env },
  );
  expect(status).toBe(3);
  expect(reportsIn(stdout)).toMatchObject([
    {
      target: "game",
      verdict: "inconclusive",
      findings: [{ message: expect.stringContaining("CHROME_PATH") }],
    },
    { target: "game/index.html", verdict: "inconclusive" },
  ]);
  expect(existsSync(join(cwd, ".playproof"))).toBe(false);
});

test("doctor passes a sound machine, and gives a fix for each failure", async () => {
  const sound = await playproof(["doctor"], { cwd, env: { DATABASE_URL: "" } });
  expect(sound).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /Browser .*with WebGL 2.*\n✔ Firefox .*with WebGL 2.*\n✔ WebKit .*with WebGL 2/,
    ),
  });

  const faulty = await playproof(["doctor"], {
    cwd,
    env: { CHROME_PATH: "no-browser", PORT: "abc", PATH: cwd },
  });
  expect(faulty.status).toBe(1);
  expect(faulty.stdout).toMatch(
    /✖ Browser .*CHROME_PATH.*\n +Fix: .*\n- Firefox .*apt-get.*\n- WebKit .*apt-get.*\n✖ Settings .*PORT.*\n +Fix: /,
  );
});
