import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot } from "@/server/platform/package-root";
import { FORGE_TOKEN } from "./forges";

export const readYaml = (file: string) => parse(readFileSync(join(packageRoot(), file), "utf8"));

/** A shell with none of the settings that `npm run` passes down, and none of the CI job that runs the tests. */
export function shell(script: string, cwd: string, more: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(GITHUB_|GITLAB_|CI_|npm_(package|lifecycle|command)|npm_config_(local_|global_)?prefix|INIT_CWD)/.test(
        name,
      ),
  );
  const env = { ...Object.fromEntries(inherited), ...more } as NodeJS.ProcessEnv;
  return new Promise<{ status: unknown; output: string }>((resolve) =>
    execFile(
      "bash",
      ["--noprofile", "--norc", "-eo", "pipefail", "-c", script],
      { cwd, env },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

interface Push {
  branch: string;
  commit: string;
  pull?: number;
}

/** The variables of a job on GitHub's runner, as its reference lists them. */
export function gitHubJob(folder: string, forgeOrigin: string, { branch, commit, pull }: Push) {
  const temp = mkdtempSync(join(folder, "runner-"));
  const pull_request = pull && { number: pull, head: { ref: branch, sha: commit } };
  writeFileSync(
    join(temp, "event.json"),
    JSON.stringify({ repository: { default_branch: "main" }, pull_request }),
  );
  writeFileSync(join(temp, "summary.md"), "");
  return {
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: `${forgeOrigin}/api/v3`,
    GITHUB_SERVER_URL: forgeOrigin,
    GITHUB_REPOSITORY: "night/hop",
    GITHUB_RUN_ID: "1",
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
    GITHUB_HEAD_REF: pull ? branch : "",
    GITHUB_REF_NAME: pull ? `${pull}/merge` : branch,
    GITHUB_SHA: pull ? "f".repeat(40) : commit,
  };
}

/** Takes the step of action.yml as the runner does, with the inputs that the example workflow gives it. */
export function runAction(
  cwd: string,
  job: Record<string, string>,
  context: Record<string, string>,
  more = {},
) {
  const { inputs, runs } = readYaml("action.yml");
  const given = { ...readYaml("examples/github-workflow.yml").jobs.check.steps.at(-1).with, ...more };
  const fill = (text: string): string =>
    text.replace(/\$\{\{ (\w+)\.([\w-]+) \}\}/g, (_, scope, name) =>
      scope === "inputs"
        ? fill(given[name] ?? inputs[name].default ?? "")
        : (({ "github.token": FORGE_TOKEN, ...context } as Record<string, string>)[`${scope}.${name}`] ?? ""),
    );
  const [step] = runs.steps;
  const env = Object.fromEntries(Object.entries<string>(step.env).map(([name, text]) => [name, fill(text)]));
  return shell(step.run, cwd, { ...job, ...env, GITHUB_ACTION_PATH: packageRoot() });
}
