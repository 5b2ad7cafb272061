import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { messageOf, UsageError } from "../../exit-status";

const ANSWER_LIMIT_MS = 60_000;
const TRANSFER_LIMIT_MS = 600_000;
/** About a minute in all, which outlasts a restart of the server. */
const PAUSES_MS = [500, 1000, 2000, 4000, 8000, 15_000, 30_000];
/** A server that has never answered is more likely down or mistyped than restarting. */
const FIRST_CONTACT_RETRIES = 3;

const refusal = z.object({ error: z.object({ message: z.string() }) });

/** Trying again may help. */
class Passing extends Error {
  constructor(
    message: string,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

interface Call<Answer> {
  answer: z.ZodType<Answer>;
  /** Makes it a POST. A Blob is a zip. */
  body?: object;
  /** Where an answer that is a file goes. */
  saveTo?: string;
  signal: AbortSignal;
}

/** Talks to `/api/v1`. It retries what may pass, and a retried POST takes effect once. */
export class ServerClient {
  private reached = false;

  constructor(
    readonly origin: string,
    private readonly key: string,
    private readonly note: (text: string) => void,
  ) {}

  async call<Answer>(path: string, call: Call<Answer>): Promise<Answer> {
    const idempotencyKey = randomUUID();
    for (let retries = 0; ; ) {
      try {
        return await this.attempt(path, call, idempotencyKey);
      } catch (error) {
        call.signal.throwIfAborted();
        if (!(error instanceof Passing)) throw error;
        // When the server says how long to wait, it is well, and only --wait limits the tries.
        const pause = error.waitMs || PAUSES_MS[retries++];
        if (pause === undefined || (!this.reached && retries > FIRST_CONTACT_RETRIES)) throw error;
        this.note(`${error.message} Trying again.`);
        await sleep(pause, undefined, { signal: call.signal });
      }
    }
  }

  async download(path: string, saveTo: string, signal: AbortSignal): Promise<void> {
    await this.call(path, { answer: z.unknown(), saveTo, signal });
  }

  private async attempt<Answer>(
    path: string,
    { answer, body, saveTo, signal }: Call<Answer>,
    idempotencyKey: string,
  ): Promise<Answer> {
    const zip = body instanceof Blob;
    const headers = new Headers({ authorization: `Bearer ${this.key}` });
    if (body) headers.set("content-type", zip ? "application/zip" : "application/json");
    if (body) headers.set("idempotency-key", idempotencyKey);
    const limit = new AbortController();
    const timer = setTimeout(
      () => limit.abort(new Error("no answer in time")),
      zip || saveTo ? TRANSFER_LIMIT_MS : ANSWER_LIMIT_MS,
    );
    let response: Response;
    let text = "";
    try {
      response = await fetch(`${this.origin}/api/v1${path}`, {
        method: body ? "POST" : "GET",
        headers,
        body: zip ? body : JSON.stringify(body),
        redirect: "manual",
        signal: AbortSignal.any([signal, limit.signal]),
      });
      if (saveTo && response.ok)
        await writeFile(saveTo, response.body as unknown as AsyncIterable<Uint8Array>);
      else text = await response.text();
    } catch (error) {
      const cause = (error as { cause?: NodeJS.ErrnoException }).cause;
      throw new Passing(`${this.origin} could not be reached (${cause?.code ?? messageOf(cause ?? error)}).`);
    } finally {
      clearTimeout(timer);
    }
    this.reached ||= response.status < 500;
    const parsed = answer.safeParse(jsonOf(text));
    if (response.ok && parsed.success) return parsed.data;
    throw this.failureOf(response, refusal.safeParse(jsonOf(text)).data?.error.message);
  }

  private failureOf({ status, headers }: Response, message: string | undefined): Error {
    const waitMs = Math.max(0, 1000 * Number(headers.get("retry-after"))) || 0;
    if (status >= 500 || status === 429 || status === 408 || waitMs) {
      return new Passing(`${this.origin} answered ${status}${message ? `: ${message}` : "."}`, waitMs);
    }
    if (message) return new UsageError(message);
    if (status === 413)
      return new UsageError(`A proxy in front of ${this.origin} refused the upload as too large.`);
    const moved = headers.get("location");
    return new Error(
      `${this.origin} answered ${status}${moved ? ` and points to ${moved}` : ""}, not as Playproof would. Check --server.`,
    );
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
