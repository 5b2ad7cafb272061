import type { GateStatus } from "@/core/gate/gate";

/** What a pull request is told. */
export interface Answer {
  /** Of its status. Another name has another status and another comment. */
  name: string;
  commit: string;
  status: GateStatus;
  headline: string;
  /** Markdown that begins with `marker`, by which the next job finds the comment. */
  comment: string;
  marker: string;
  url: string | undefined;
}

export const ANSWER_LIMIT_MS = 60_000;
const PER_PAGE = 100;

/** Reads page after page of a request's comments until it meets ours. */
export async function findComment<Comment extends { body?: string | null }>(
  { marker }: Answer,
  list: (paging: { page: number; per_page: number }) => Promise<Comment[]>,
): Promise<Comment | undefined> {
  for (let page = 1; ; page++) {
    const comments = await list({ page, per_page: PER_PAGE });
    const own = comments.find(({ body }) => body?.startsWith(marker));
    if (own || comments.length < PER_PAGE) return own;
  }
}
