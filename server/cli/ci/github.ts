import { Octokit } from "@octokit/core";
import type { GateStatus } from "@/core/gate/gate";
import { oneLine } from "@/core/text/text";
import { ANSWER_LIMIT_MS, type Answer, findComment } from "./answer";
import type { Forge } from "./environment";

const STATES = {
  passed: "success",
  failed: "failure",
  waiting: "pending",
  unknown: "error",
} as const satisfies Record<GateStatus, string>;
const MAX_DESCRIPTION = 140;

function open({ apiUrl, token, project }: Forge): {
  github: Octokit;
  names: { owner: string; repo: string };
} {
  const [owner = "", repo = ""] = project.split("/");
  const request = { signal: AbortSignal.timeout(ANSWER_LIMIT_MS) };
  return {
    github: new Octokit({ auth: token, baseUrl: apiUrl, userAgent: "Playproof", request }),
    names: { owner, repo },
  };
}

export async function setGitHubStatus(
  forge: Forge,
  { name, commit, status, headline, url }: Answer,
): Promise<void> {
  const { github, names } = open(forge);
  await github.request("POST /repos/{owner}/{repo}/statuses/{sha}", {
    ...names,
    sha: commit,
    state: STATES[status],
    context: name,
    description: oneLine(headline, MAX_DESCRIPTION),
    target_url: url,
  });
}

export async function commentOnGitHub(forge: Forge, answer: Answer): Promise<void> {
  const { github, names } = open(forge);
  const { request: pull_number } = forge;
  // A push does not name its pull requests.
  const pulls = pull_number
    ? [
        (await github.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...names, pull_number }))
          .data,
      ]
    : (
        await github.request("GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls", {
          ...names,
          commit_sha: answer.commit,
        })
      ).data;
  // A slow job of an earlier commit must not write over a later one's answer.
  for (const { number } of pulls.filter(
    ({ state, head }) => state === "open" && head.sha.startsWith(answer.commit),
  )) {
    const issue = { ...names, issue_number: number };
    const own = await findComment(
      answer,
      async (paging) =>
        (
          await github.request("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
            ...issue,
            ...paging,
          })
        ).data,
    );
    const body = answer.comment;
    if (own)
      await github.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", {
        ...names,
        comment_id: Number(own.id),
        body,
      });
    else
      await github.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", { ...issue, body });
  }
}
