import { isShunned } from "@/core/network/trackers";
import { isPolledSocket, isWrite } from "@/core/network/writes";
import type { DrivenPage } from "../driver/driver";
import type { PageRequest, Stored } from "../driver/requests";
import { isExact } from "../page/asset-store";

/** The kinds of request whose answers depend on who is signed in. */
const CONVERSATION = /^(document|xhr|fetch)$/;
const MAX_BODY_BYTES = 2 ** 21;
const MAX_READS = 500;

function isRead(request: PageRequest): boolean {
  return (
    request.method === "GET" && !isWrite({ method: "GET", url: request.url }) && !isPolledSocket(request.url)
  );
}

async function answerTo(request: PageRequest): Promise<Stored | null> {
  const response = await request.response();
  if (!response) return null;
  const { status, headers } = response;
  const answer = (body: Buffer = Buffer.alloc(0)): Stored => ({
    status,
    headers,
    body,
  });
  if (status === 204 || (status >= 300 && status < 400)) return answer();
  // A game's large files are the asset store's to keep.
  const body = Number(headers["content-length"]) > MAX_BODY_BYTES ? undefined : await response.body();
  return body && body.length <= MAX_BODY_BYTES && isExact(body, headers) ? answer(body) : null;
}

/** What a page read while a template's steps ran. One address may give a sign-in first and a lobby later, so order counts. */
export class RecordedReads {
  private readonly answers = new Map<string, Promise<Stored | null>[]>();
  private left = MAX_READS;

  record(page: DrivenPage): void {
    page.on("request", (request) => {
      const url = URL.parse(request.url);
      if (!url?.protocol.startsWith("http") || isShunned(url.hostname) || !isRead(request)) return;
      // No responder is asked about a redirected request.
      if (!CONVERSATION.test(request.type) || request.wasRedirected || this.left-- <= 0) return;
      const earlier = this.answers.get(request.url) ?? [];
      this.answers.set(request.url, [...earlier, answerTo(request).catch(() => null)]);
    });
  }

  stop(): void {
    this.left = 0;
  }

  /** `counts` says how often this load of the page has asked for each address. */
  async answer(request: PageRequest, counts: Map<string, number>): Promise<Stored | undefined> {
    const recorded = (isRead(request) && this.answers.get(request.url)) || [];
    const index = counts.get(request.url) ?? 0;
    counts.set(request.url, index + 1);
    return (await (recorded[index] ?? recorded.at(-1))) ?? undefined;
  }
}
