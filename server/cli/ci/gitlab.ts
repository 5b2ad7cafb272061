import { ANSWER_LIMIT_MS, type Answer, findComment } from "./answer";
import type { Forge } from "./environment";

/** The job's own result is its status on GitLab, so there is only the comment. */
export async function commentOnGitLab(
  { apiUrl, token, project, request }: Forge,
  answer: Answer,
): Promise<void> {
  const signal = AbortSignal.timeout(ANSWER_LIMIT_MS);
  async function call<Result>(method: string, path: string, body?: object): Promise<Result> {
    const response = await fetch(`${apiUrl}/projects/${project}/merge_requests/${request}${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    if (!response.ok) throw new Error(`GitLab answered ${response.status}.`);
    return response.json() as Promise<Result>;
  }
  // A slow job of an earlier commit must not write over a later one's answer.
  if (!(await call<{ sha: string }>("GET", "")).sha.startsWith(answer.commit)) return;
  const own = await findComment(answer, ({ page, per_page }) =>
    call<{ id: number; body: string }[]>("GET", `/notes?page=${page}&per_page=${per_page}`),
  );
  await call(own ? "PUT" : "POST", own ? `/notes/${own.id}` : "/notes", { body: answer.comment });
}
