import type { Write } from "@/core/network/writes";

/** These describe the transfer, not the decoded body. */
export const TRANSFER_HEADER = /^(content-(encoding|length)|transfer-encoding|connection|keep-alive)$/i;
/** A larger answer to a write is not kept. */
export const MAX_ANSWER_BYTES = 8 * 2 ** 20;

/** A whole answer, with its body decoded. */
export interface Stored {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export interface PageResponse {
  status: number;
  headers: Record<string, string>;
  /** Null if the browser no longer has it. */
  body(): Promise<Buffer | null>;
}

/** One request. Its events and its responders all get the same object. */
export interface PageRequest {
  readonly url: string;
  readonly method: string;
  /** `document`, `script`, `image`, `fetch` and so on. */
  readonly type: string;
  readonly range: string | undefined;
  /** The kind of frame whose document it is, if it is one's. */
  readonly navigates: "page" | "frame" | null;
  readonly wasRedirected: boolean;
  /** The address of the page or frame that asked. It is empty for the page's own document and a service worker's file. */
  readonly asker: string;
  /** Why it failed, once it has. `given-up` is the page's own doing, as on leaving. */
  readonly failure: "given-up" | "offline" | "blocked" | "failed" | null;
  response(): Promise<PageResponse | null>;
}

/** `network` sends the request on, `blocked` fails it as an ad blocker does, and undefined asks the next responder. */
export type Reply = Stored | "network" | "failed" | "blocked" | "denied" | undefined;

/** `fetch` makes the request outside the page, through the page's proxy, with these headers added. */
export type Responder = (
  request: PageRequest,
  fetch: (headers: Record<string, string>) => Promise<Stored | null>,
) => Reply | Promise<Reply>;

export interface PageSocket {
  url: string;
  onSent(listener: () => void): void;
  onReceived(listener: (payload: string | Buffer) => void): void;
  onError(listener: () => void): void;
}

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  expires: number;
}

/** The server's answer to a write, with its body in base 64 and the cookies that it changed. */
export type Answer =
  | { status: number; headers: { name: string; value: string }[]; body: string; cookies?: Cookie[] }
  | { failed: true };

/** A write that the browser has not yet sent. If none of these is called, it never is. */
export interface PausedWrite extends Write {
  /** Of the page that sends it. */
  origin?: string;
  /** Gives the answer, or null for one that cannot be kept. */
  send(): Promise<Answer | null>;
  /** Sends it, and keeps no answer. */
  pass(): void;
  answer(answer: Answer): void;
}

/** The origin that a recorded answer allows. A build has another port each time that it is served. */
export function sameButForPort(allowed: string, origin = ""): string {
  const [was, now] = [allowed, origin].map((text) => text.replace(/:\d+$/, ""));
  return was === now ? origin : allowed;
}
