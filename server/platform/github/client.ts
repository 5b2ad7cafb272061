import { Octokit } from "@octokit/core";
import { oneLine } from "@/core/text/text";
import { guardedRequest, type Outbound, type Reach } from "../egress/request";

/** Far more than a template, a pull request or a repository takes. */
const MAX_ANSWER_BYTES = 2_000_000;
const QUIET = { debug() {}, info() {}, warn() {}, error() {} };

/** Octokit, with every request going through the egress guard. */
export function openGitHub(reach: Reach, apiUrl: string, token: string): Octokit {
  async function fetch(url: string, init: Pick<Outbound, "method" | "headers" | "body">): Promise<Response> {
    const { method, headers, body } = init;
    const outbound = { url: new URL(url), method, headers, body, maxBytes: MAX_ANSWER_BYTES };
    const answer = await guardedRequest(reach, outbound);
    if (answer.truncated) throw new Error("GitHub's answer is too long.");
    if (answer.status >= 300 && answer.status < 400)
      throw new Error("GitHub redirects this request. If the repository has moved, link it by its new name.");
    return new Response(answer.body.length > 0 ? answer.body.toString() : null, {
      status: answer.status,
      headers: { "content-type": answer.headers["content-type"] ?? "" },
    });
  }
  return new Octokit({
    auth: token,
    baseUrl: apiUrl,
    userAgent: "Playproof",
    log: QUIET,
    request: { fetch },
  });
}

/** For a `catch`: the answer with this status is an expected one. */
export function allowing(status: number): (error: unknown) => undefined {
  return (error) => {
    if ((error as { status?: number }).status !== status) throw error;
    return undefined;
  };
}

/** A failure in one line for people, without the token. */
export function describeFailure(error: unknown, token: string): string {
  const { message, response } = error as Error & { response?: { status?: number } };
  const said = response?.status ? `GitHub answered ${response.status}: ${message}` : message;
  return oneLine(token ? said.replaceAll(token, "…") : said, 300);
}
