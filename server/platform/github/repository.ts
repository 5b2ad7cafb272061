import type { Octokit } from "@octokit/core";
import type { PullRequest } from "@/core/patches/pull-request";
import { decodeText } from "@/core/text/decode-text";
import { allowing } from "./client";

interface File {
  text: string;
  sha: string;
}

export interface Pull extends PullRequest {
  nodeId: string;
  /** The login of whoever merged it. */
  mergedBy: string | null;
}

interface Change {
  branch: string;
  base: string;
  path: string;
  text: string;
  title: string;
  body: string;
}

interface PullData {
  number: number;
  node_id: string;
  html_url: string;
  state: string;
  merged_at: string | null;
  merged_by?: { login: string } | null;
}

const ENABLE_AUTO_MERGE = `mutation ($id: ID!) {
  enablePullRequestAutoMerge(input: { pullRequestId: $id, mergeMethod: SQUASH }) { clientMutationId }
}`;

const NOTHING_TO_WAIT_FOR = /is in (clean|has_hooks) status/i;
/** `unstable`: a check that is not required is running, or has failed. */
const MAY_AGREE_LATER = /is in (unstable|unknown) status|rate limit|something went wrong/i;

function pullOf({ number, node_id, html_url, state, merged_at, merged_by }: PullData): Pull {
  // The address becomes a link in the app.
  if (!Number.isInteger(number) || !/^https?:\/\//.test(html_url))
    throw new Error("The answer is not a pull request.");
  return {
    number,
    url: html_url,
    state: merged_at ? "merged" : state === "open" ? "open" : "closed",
    nodeId: node_id,
    mergedBy: merged_by?.login ?? null,
  };
}

/** The few things that Playproof does with one repository. */
export class Repository {
  private readonly names: { owner: string; repo: string };

  constructor(
    private readonly github: Octokit,
    fullName: string,
  ) {
    const [owner = "", repo = ""] = fullName.split("/");
    this.names = { owner, repo };
  }

  async describe(): Promise<{ defaultBranch: string; canPush: boolean }> {
    const { data } = await this.github.request("GET /repos/{owner}/{repo}", this.names);
    if (typeof data.default_branch !== "string") throw new Error("That address is not GitHub's API.");
    return { defaultBranch: data.default_branch, canPush: data.permissions?.push !== false };
  }

  async headOf(branch: string): Promise<string> {
    const route = "GET /repos/{owner}/{repo}/git/ref/{ref}";
    return (await this.github.request(route, { ...this.names, ref: `heads/${branch}` })).data.object.sha;
  }

  async readFile(path: string, ref: string): Promise<File | undefined> {
    const answer = await this.github
      .request("GET /repos/{owner}/{repo}/contents/{path}", { ...this.names, path, ref })
      .catch(allowing(404));
    if (!answer) return undefined;
    const { data } = answer;
    if (Array.isArray(data) || data.type !== "file" || data.encoding !== "base64")
      throw new Error(`${path} is not a file that can hold a template.`);
    return { text: decodeText(Buffer.from(data.content, "base64")), sha: data.sha };
  }

  /** Open or not. */
  async findPull(branch: string): Promise<Pull | undefined> {
    const query = { ...this.names, head: `${this.names.owner}:${branch}`, state: "all" as const };
    const [first] = (await this.github.request("GET /repos/{owner}/{repo}/pulls", query)).data;
    return first && this.readPull(first.number);
  }

  async readPull(number: number): Promise<Pull> {
    const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}";
    return pullOf((await this.github.request(route, { ...this.names, pull_number: number })).data);
  }

  /** Takes up where an earlier try left off. */
  async openPull({ branch, base, path, text, title, body }: Change): Promise<Pull> {
    const { github, names } = this;
    const start = { ...names, ref: `refs/heads/${branch}`, sha: await this.headOf(base) };
    await github.request("POST /repos/{owner}/{repo}/git/refs", start).catch(allowing(422));
    const file = await this.readFile(path, branch);
    if (file?.text !== text) {
      const content = Buffer.from(text).toString("base64");
      const commit = { ...names, path, branch, content, message: title, sha: file?.sha };
      await github.request("PUT /repos/{owner}/{repo}/contents/{path}", commit);
    }
    const pull = { ...names, head: branch, base, title, body };
    return pullOf((await github.request("POST /repos/{owner}/{repo}/pulls", pull)).data);
  }

  async closePull(number: number): Promise<Pull> {
    const change = { ...this.names, pull_number: number, state: "closed" as const };
    return pullOf(
      (await this.github.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", change)).data,
    );
  }

  /** Resolves to GitHub's reason if it will never agree. Rejects if it may later, as when a check has yet to end. */
  async mergeWhenReady({ nodeId, number }: Pull): Promise<string | undefined> {
    try {
      await this.github.graphql(ENABLE_AUTO_MERGE, { id: nodeId });
    } catch (error) {
      const refusal = (error as { errors?: { message: string }[] }).errors?.[0]?.message;
      if (!refusal || MAY_AGREE_LATER.test(refusal)) throw error;
      if (!NOTHING_TO_WAIT_FOR.test(refusal)) return refusal;
      const merge = { ...this.names, pull_number: number, merge_method: "squash" as const };
      await this.github.request("PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge", merge);
    }
    return undefined;
  }
}
