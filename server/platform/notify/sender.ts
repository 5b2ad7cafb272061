import type { Notice } from "@/core/alerts/notice";
import { oneLine } from "@/core/text/text";
import { type Answer, guardedRequest, type Reach, retryAfterMs } from "../egress/request";
import type { Mailer } from "../mail";

/** A notice with all that a channel needs to show it. */
export interface Message extends Notice {
  /** The same at every try, so that a receiver can drop a repeat. */
  id: string;
  createdAt: string;
  workspace: string;
  link: string;
  picture: { jpeg: Buffer; url: string } | null;
}

export interface Destination {
  /** A URL, or mail addresses with commas between them. */
  address: string;
  secret?: string;
}

export interface Means extends Reach {
  mailer: Mailer | null;
}

export interface Failure {
  reason: string;
  /** Trying again would change nothing. */
  final: boolean;
  retryAfterMs?: number;
}

/** Resolves to null when the message was taken. May also reject, which counts as a failure worth another try. */
export type Sender = (means: Means, to: Destination, message: Message) => Promise<Failure | null>;

export const TONE_COLOURS: Record<Notice["tone"], string> = {
  bad: "#bf1f38",
  good: "#0b7544",
  neutral: "#925600",
};

/** Sends JSON, unless the headers say otherwise. */
export async function post(
  reach: Reach,
  address: string,
  body: string | Uint8Array,
  more = {},
): Promise<Answer> {
  const url = new URL(address);
  const headers = { "content-type": "application/json", ...more };
  const answer = await guardedRequest(reach, { url, method: "POST", headers, body });
  // An error page often repeats the address, whose path is a secret, and the delivery log shows it to every member.
  const secrets = `${url.pathname} ${url.search} ${url.password}`.match(/[\w-]{6,}/g) ?? [];
  const said = secrets.reduce((text, secret) => text.replaceAll(secret, "…"), answer.body.toString());
  return { ...answer, body: Buffer.from(said) };
}

/** For chat services, whose refusals other than "slow down" are of the message or the address, and so will repeat. */
export function failureOf({ status, headers, body }: Answer): Failure | null {
  if (status >= 200 && status < 300) return null;
  const said = status < 400 ? "Redirects are not followed." : oneLine(body.toString(), 200);
  return {
    reason: `The server answered ${status}. ${said}`.trim(),
    final: status < 500 && status !== 429 && status !== 408,
    retryAfterMs: retryAfterMs(headers["retry-after"]),
  };
}
