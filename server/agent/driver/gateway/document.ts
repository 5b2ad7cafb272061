import { LINE_PATH } from "../../injected/line/messages";
import type { Stored } from "../requests";

const NONCE = "playproof";
const TAG = `<script src="${LINE_PATH}page.js" nonce="${NONCE}"></script>`;
/** Anything before a doctype but these would put the page in quirks mode. Read as Latin-1, so that a byte is a character. */
const PROLOGUE = /^(?:\xEF\xBB\xBF)?(?:(?:\s|<!--(?:(?!-->)[\s\S])*-->|<\?[^>]*>)*<!doctype[^>]*>)?/i;
const PROLOGUE_BYTES = 16_384;
const GOVERNING = /(?<=^|[;,])\s*(?:default|script|connect)-src(?:-elem)?(?=[\s;,]|$)[^;,]*/gi;

/** Our script and its socket are let in, and nothing else is. A nonce would switch 'unsafe-inline' off, so only a policy that ignores addresses gets one. */
export function admitting(policy: string, { host }: URL): string {
  const ours = ["http", "ws"].map((scheme) => `${scheme}://${host}${LINE_PATH}`).join(" ");
  return policy.replace(
    GOVERNING,
    (rule) =>
      `${rule.replace(/'none'/i, "")} ${ours}${/'strict-dynamic'/i.test(rule) ? ` 'nonce-${NONCE}'` : ""}`,
  );
}

export function isHtml(headers: Record<string, string>): boolean {
  return /^text\/html/i.test(headers["content-type"] ?? "text/html");
}

/** The page with our script as its first. No line of its own moves, so stacks stay right. */
export function withPageScript({ status, headers, body }: Stored, url: URL): Stored {
  const order = body.toString("hex", 0, 2);
  // The mark is all that a browser goes by, so such a page is passed on as UTF-8 with its own.
  const bytes = /^(fffe|feff)$/.test(order)
    ? Buffer.from(`\uFEFF${new TextDecoder(order === "fffe" ? "utf-16le" : "utf-16be").decode(body)}`)
    : body;
  const at = PROLOGUE.exec(bytes.toString("latin1", 0, PROLOGUE_BYTES))?.[0].length ?? 0;
  const policy = headers["content-security-policy"];
  return {
    status,
    headers: { ...headers, ...(policy && { "content-security-policy": admitting(policy, url) }) },
    body: Buffer.concat([bytes.subarray(0, at), Buffer.from(TAG), bytes.subarray(at)]),
  };
}
