import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { site } from "../agent/harness";
import { gatedGame } from "../fixtures/forms";
import { playproof, scratchFolder } from "./cli";

const cwd = scratchFolder();
const SIGN_IN = `steps:\r\n  - set_value: { label: Email, value: "\${WHO}" }\r\n  - set_value: { label: Password, value: "\${WORD}" }\r\n  - submit\r\n  - expect_text: Date of birth\r\n`;
writeFileSync(join(cwd, "in.yaml"), Buffer.from(`\uFEFF${SIGN_IN}`, "utf16le"));
writeFileSync(join(cwd, "typo.yaml"), "steps:\n  - sumbit\n");

test("a template from Windows signs in with a secret from the environment", async () => {
  const { url } = await site(gatedGame().pages);
  const args = [
    "check",
    url,
    "--template",
    "in.yaml",
    "--var",
    "WHO=<b>ana",
    "--secret",
    "WORD",
    "--out",
    "run",
  ];
  const { status, stdout, stderr } = await playproof(args, { cwd, env: { WORD: "open sesame" } });
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/PLAYABLE.*Play was not tried.*passed +4\. Expect/s),
  ]);
  const page = readFileSync(join(cwd, "run/report.html"), "utf8");
  expect(page).toMatch(/&#?\w+;b&#?\w+;ana/);
  expect(stdout + stderr + page).not.toContain("sesame");
  expect(await playproof(["replay", "run"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("WHO, WORD"),
  });
});

test.each([
  [["check", "localhost:1", "--template", "typo.yaml"], /line 2: .*Did you mean "submit"/],
  [["check", "localhost:1", "--template", "in.yaml", "--var", "WHO=a"], /needs a value for WORD/],
  [["check", "localhost:1", "--template", "in.yaml", "--var", "WHO"], /NAME=VALUE/],
  [["check", "localhost:1", "--var", "WHO=a"], /for a template/],
  [["template", "none.yaml"], /no such file/],
])("%j is bad usage", async (args, message) => {
  expect(await playproof(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("through npm run, a template's path starts from where it was typed", async () => {
  const env = { npm_lifecycle_event: "playproof", INIT_CWD: cwd };
  expect(await playproof(["template", "in.yaml"], { env })).toMatchObject({ status: 0 });
});
