import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { isOfMain } from "@/core/builds/revision";
import { FORGE_TOKEN, startForge } from "@/e2e/support/forges";
import { failing } from "@/e2e/support/portal";
import { report } from "@/e2e/support/runs";
import { concludeChecks } from "../check/conclude";
import { markdownOf } from "../check/markdown";
import { readJob } from "./environment";

const folder = mkdtempSync(join(tmpdir(), "playproof-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [HEAD, OTHER] = ["a", "b"].map((digit) => digit.repeat(40));

function gitHub(event, more = {}) {
  const GITHUB_EVENT_PATH = join(mkdtempSync(join(folder, "event-")), "event.json");
  writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ repository: { default_branch: "trunk" }, ...event }));
  return {
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_PATH,
    GITHUB_REF_NAME: "trunk",
    GITHUB_HEAD_REF: "",
    GITHUB_SHA: OTHER,
    ...more,
  };
}
const gitLab = (more = {}) => ({
  GITLAB_CI: "true",
  CI_DEFAULT_BRANCH: "trunk",
  CI_COMMIT_REF_NAME: "trunk",
  CI_COMMIT_SHA: OTHER,
  ...more,
});
const fromFork = { pull_request: { number: 1, head: { ref: "trunk", sha: HEAD } } };

test.each([
  ["no CI", {}, undefined, true],
  ["a push to the default branch", gitHub({}), OTHER, true],
  [
    "a push to a branch called main that is not the default",
    gitHub({}, { GITHUB_REF_NAME: "main" }),
    OTHER,
    false,
  ],
  ["a tag", gitHub({}, { GITHUB_REF_NAME: "v1.0" }), OTHER, false],
  [
    "a fork's pull request from its own default branch",
    gitHub(fromFork, { GITHUB_HEAD_REF: "trunk" }),
    HEAD,
    false,
  ],
  ["a comment on a pull request", gitHub({ issue: { pull_request: {} } }), OTHER, false],
  [
    "a run that follows a pull request's",
    gitHub({ workflow_run: { event: "pull_request", head_branch: "trunk", head_sha: HEAD } }),
    HEAD,
    false,
  ],
  [
    "a run that follows a push's",
    gitHub({ workflow_run: { event: "push", head_branch: "trunk", head_sha: HEAD } }),
    HEAD,
    true,
  ],
  ["GitLab's default branch", gitLab(), OTHER, true],
  [
    "a merge request",
    gitLab({ CI_MERGE_REQUEST_IID: "2", CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: "" }),
    OTHER,
    false,
  ],
  [
    "a merge request's merged result",
    gitLab({ CI_MERGE_REQUEST_IID: "2", CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: HEAD }),
    HEAD,
    false,
  ],
])("%s", (_, env, commit, isMain) => {
  const job = readJob({}, env);
  expect([job.commit, isOfMain(job, null), job.forge]).toEqual([commit, isMain, undefined]);
});

test("--branch makes a tag's build main's, and never a pull request's", () => {
  const jobs = [gitHub({}, { GITHUB_REF_NAME: "v1.0" }), gitHub(fromFork)];
  expect(jobs.map((env) => isOfMain(readJob({ branch: "trunk" }, env), null))).toEqual([true, false]);
});

async function setUp(kind: "github" | "gitlab") {
  const forge = await startForge();
  onTestFinished(forge.close);
  forge.heads[5] = HEAD;
  const [apiUrl, project] = kind === "github" ? ["/api/v3", "night/hop"] : ["/api/v4", "7"];
  const tell = (checked, { commit = HEAD, request = 5, ...flags } = {}) =>
    concludeChecks([{ report: checked, pageUrl: "https://playproof.example/runs/1" }], flags, {
      commit,
      forge: { kind, apiUrl: forge.origin + apiUrl, token: FORGE_TOKEN, project, request },
    });
  return { ...forge, tell };
}

test.each(["github", "gitlab"] as const)(
  "on %s each game has one comment, which only the latest commit changes",
  async (kind) => {
    const { tell, comments } = await setUp(kind);
    for (let id = 1; id <= 150; id++) comments.push({ id, request: 5, body: "Looks good" });
    await tell(failing("crashed", ["TypeError: no rooms"]));
    expect(comments.slice(150)).toMatchObject([{ body: expect.stringContaining("TypeError: no rooms") }]);
    await tell(report("playable"));
    await tell(failing("frozen"), { commit: OTHER });
    await tell(report("inconclusive"), { game: "Tiles" });
    expect(comments.slice(150).map(({ body }) => /### Playproof: (.*)/.exec(body)![1])).toEqual([
      "Gate passed",
      "Could not tell",
    ]);
  },
);

test("a push finds its pull request, and each ending has its own state", async () => {
  const { tell, statuses, comments } = await setUp("github");
  const waiting = {
    ...report("playable"),
    gate: { rules: [{ rule: "x".repeat(200), status: "waiting", measured: "" }] },
  };
  const exits = [];
  for (const ending of [report("playable"), failing("crashed"), report("inconclusive"), waiting])
    exits.push(await tell(ending, { request: 0 }));
  expect(exits).toEqual([0, 1, 3, 1]);
  expect(statuses.map(({ state }) => state)).toEqual(["success", "failure", "error", "pending"]);
  expect(statuses[1]).toMatchObject({
    sha: HEAD,
    context: "playproof",
    description: "Gate failed: broken (crashed)",
  });
  expect(comments).toHaveLength(1);
});

test("a token that may not write gives a warning, and the verdict is still the exit status", async () => {
  const { tell, rights } = await setUp("github");
  rights.mayWrite = false;
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  expect(await tell(report("playable"))).toBe(0);
  expect(stderr.mock.calls.join()).toMatch(/pull-requests: write.*403/);
});

test("a game's words stay code in Markdown, and any number of reports fits a comment", () => {
  const words = "`` @everyone\n/merge\n```\n<img src=x> [a](b) | c";
  const hostile = {
    ...failing("crashed", [words]),
    target: words,
    summary: words,
    comparison: { changes: [words], pictures: [] },
  };
  const text = markdownOf([{ report: hostile }]);
  const outsideCode = text.replace(/^```text\n( {2}[^`\n]*\n)+```$/gm, "").replace(/` [^`\n]* `/g, "");
  expect(text).toContain("@everyone");
  expect(outsideCode).not.toMatch(/[@<`[]|merge/);
  const many = markdownOf(Array(400).fill({ report: hostile }));
  expect([many.length < 65_000, /has \d+ more reports/.test(many)]).toEqual([true, true]);
});
