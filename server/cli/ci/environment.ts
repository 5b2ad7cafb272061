import { readFileSync } from "node:fs";
import type { Origin } from "@/core/builds/revision";

/** What a CI job knows of itself. Empty outside one. */
export interface Job extends Origin {
  commit?: string;
  /** The job's own page. */
  url?: string;
  /** Where GitHub reads a job's summary from. */
  summaryFile?: string;
  /** Only with a token that was given for this. */
  forge?: Forge;
}

export interface Forge {
  kind: "github" | "gitlab";
  apiUrl: string;
  token: string;
  /** `owner/name` on GitHub, and the project's id on GitLab. */
  project: string;
  /** The pull or merge request's number. */
  request?: number;
}

type Environment = Record<string, string | undefined>;

/** The parts of GitHub's webhook payloads that name a revision. */
interface GitHubEvent {
  repository?: { default_branch?: string };
  pull_request?: { number: number; head: { ref: string; sha: string } };
  issue?: { pull_request?: object };
  workflow_run?: { event: string; head_branch: string | null; head_sha: string };
}

function readGitHub(env: Environment): Job {
  const event: GitHubEvent = env.GITHUB_EVENT_PATH
    ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8"))
    : {};
  // These three events can run on the default branch, and yet be about a pull request.
  const { pull_request: pull, workflow_run: earlier, issue } = event;
  const { GITHUB_REPOSITORY: project, PLAYPROOF_GITHUB_TOKEN: token } = env;
  const apiUrl = env.GITHUB_API_URL ?? "https://api.github.com";
  return {
    branch: pull?.head.ref ?? earlier?.head_branch ?? env.GITHUB_HEAD_REF ?? env.GITHUB_REF_NAME,
    // In a pull request GITHUB_SHA is a trial merge, whose statuses nobody sees.
    commit: pull?.head.sha ?? earlier?.head_sha ?? env.GITHUB_SHA,
    defaultBranch: event.repository?.default_branch,
    candidate: Boolean(
      pull ?? issue?.pull_request ?? env.GITHUB_HEAD_REF ?? earlier?.event.startsWith("pull_request"),
    ),
    url: env.GITHUB_RUN_ID && `${env.GITHUB_SERVER_URL}/${project}/actions/runs/${env.GITHUB_RUN_ID}`,
    summaryFile: env.GITHUB_STEP_SUMMARY,
    forge: token && project ? { kind: "github", apiUrl, token, project, request: pull?.number } : undefined,
  };
}

function readGitLab(env: Environment): Job {
  const { CI_API_V4_URL: apiUrl, CI_MERGE_REQUEST_IID: request, PLAYPROOF_GITLAB_TOKEN: token } = env;
  const project = env.CI_MERGE_REQUEST_PROJECT_ID;
  return {
    branch: env.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME ?? env.CI_COMMIT_REF_NAME,
    // The first is set only where CI_COMMIT_SHA is a trial merge.
    commit: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA ?? env.CI_COMMIT_SHA,
    defaultBranch: env.CI_DEFAULT_BRANCH,
    candidate: Boolean(request ?? env.CI_EXTERNAL_PULL_REQUEST_IID),
    url: env.CI_JOB_URL,
    forge:
      token && apiUrl && project
        ? { kind: "gitlab", apiUrl, token, project, request: Number(request) }
        : undefined,
  };
}

/** Flags go before the environment. A pull request is a candidate whatever they call its branch. */
export function readJob(flags: Pick<Job, "branch" | "commit">, environment: Environment = process.env): Job {
  // Both services leave empty what does not apply.
  const env = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const job = env.GITHUB_ACTIONS ? readGitHub(env) : env.GITLAB_CI ? readGitLab(env) : {};
  return { ...job, branch: flags.branch ?? job.branch, commit: flags.commit ?? job.commit };
}
