import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "@/server/platform/package-root";
import { arcade } from "../fixtures/arcade";
import { hasServices, SERVICE_PROGRAMS } from "../pool/services";
import { startForge } from "../support/forges";
import { gitHubJob, readYaml, runAction, shell } from "../support/pipelines";
import { playproof, reportsIn, scratchFolder } from "./cli";

const cwd = scratchFolder();

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(cwd, name, ".."), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
}

test("with no server, a build that adds 8 MB and two TypeErrors fails the action, which tells the errors", async () => {
  const forge = await startForge();
  onTestFinished(forge.close);
  write({
    "old/index.html": arcade(),
    "new/dist/index.html": arcade({
      head: '<script src="big.js"></script><script>null.first</script><script>null.second</script>',
    }),
    "new/dist/big.js": `// ${randomBytes(4_000_000).toString("hex")}`,
    "new/playproof.gate.yaml":
      "Bytes: +1 MB\nNew errors: 1\nlost-controls: 0\ntime_to_play: 2 min\nmemory: 1 GB\nframe_cost: 1 s",
  });
  expect((await playproof(["check", "old", "--depth", "quick", "--out", "baseline"], { cwd })).status).toBe(
    0,
  );

  const commit = "a".repeat(40);
  forge.heads[3] = commit;
  const job = gitHubJob(cwd, forge.origin, { branch: "$(false);`false`", commit, pull: 3 });
  const args = "--depth quick --baseline baseline --out run --junit results.xml";
  const { status, output } = await runAction(cwd, job, {}, { target: "new/dist", game: "", args });
  expect(status, output).toBe(1);
  expect(output).toMatch(/^::stop-commands::(\S+)\n[\s\S]*Gate failed[\s\S]*\n::\1::\n$/);
  const report = JSON.parse(readFileSync(join(cwd, "run/report.json"), "utf8"));
  expect(report).toMatchObject({ verdict: "playable", revision: { branch: "$(false);`false`", commit } });
  expect(report.gate.rules.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "fail_on pass",
    "fail_on fail",
    "bytes fail",
    "time_to_play pass",
    "frame_cost unchecked",
    "memory pass",
    "new_errors fail",
    "lost_controls unchecked",
  ]);
  const told = [job.GITHUB_STEP_SUMMARY, join(cwd, "results.xml")].map((file) => readFileSync(file, "utf8"));
  for (const text of [...told, forge.comments[0]!.body])
    expect(text).toMatch(/TypeError.*first[\s\S]*TypeError.*second/);
  expect(forge.statuses).toMatchObject([
    { state: "failure", target_url: `${forge.origin}/night/hop/actions/runs/1` },
  ]);

  const judged = async (...flags: string[]) => (await playproof(["judge", "run", ...flags], { cwd })).status;
  expect([
    await judged(),
    await judged("--fail-on", "Size regression"),
    await judged("--gate", "new/playproof.gate.yaml"),
  ]).toEqual([0, 1, 1]);
});

test("a misspelt code, a budget with no unit and a commit that is no hash are bad usage", async () => {
  write({ "game/index.html": "A game", "gate.yaml": "bytes: +500" });
  const mistakes = [
    [["--fail-on", "degraded,new-eror"], "The nearest is new-error"],
    [["--gate", "gate.yaml"], "bytes: must be a number with its unit"],
    [["--commit", "v1.2"], "A commit is its hash"],
    [["--portal", "nowhere"], "neither a file nor one of"],
  ] as const;
  for (const [flags, words] of mistakes)
    expect(await playproof(["check", "game", ...flags], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
});

test("a team's own portal is a file, with its host and its rules", async () => {
  write({
    "own/index.html": arcade(),
    "arcade.yaml":
      "name: Our arcade\nhost: { name: Our CDN, path: /play/ }\nmax_total_bytes: 1 kB\nrequire: no outside",
  });
  const { stdout } = await playproof(
    ["check", "own", "--portal", "arcade.yaml", "--depth", "quick", "--json"],
    { cwd },
  );
  expect(reportsIn(stdout)).toMatchObject([
    {
      verdict: "degraded",
      host: "Our CDN",
      portal: { title: "Our arcade", rules: [{ status: "fail" }, { status: "pass" }] },
    },
  ]);
});

test.runIf(hasServices)("the action and the examples pass actionlint and ShellCheck", async () => {
  const root = join(cwd, "linted");
  cpSync(join(packageRoot(), "examples/github-workflow.yml"), join(root, ".github/workflows/playproof.yml"));
  cpSync(join(packageRoot(), "action.yml"), join(root, ".playproof-action/action.yml"));
  writeFileSync(join(root, "gitlab.sh"), readYaml("examples/gitlab-ci.yml").playproof.script.join("\n"));
  const lint = (script: string) =>
    shell(script, root, { PATH: SERVICE_PROGRAMS + delimiter + process.env.PATH, ROOT: packageRoot() });
  expect(
    await lint(
      'git init -q 2>/dev/null; actionlint; shellcheck --shell bash gitlab.sh "$ROOT/scripts/action.sh"',
    ),
  ).toEqual({ status: 0, output: "" });
  // It does read the action: an input that the action lacks is an error.
  expect(
    (await lint("sed -i s/fail-on:/fails-on:/ .github/workflows/playproof.yml; actionlint")).output,
  ).toContain('"fails-on" is not defined');
});
