import { createHash } from "node:crypto";
import { endpointOf, kindOf, type SocketTalk, type Write } from "@/core/network/writes";
import type { Answer } from "../driver/requests";

const MAX_EXCHANGES = 500;

/** Hashes, from the narrowest to the widest, so that nothing which was sent is kept. */
export interface WriteKeys {
  exact: string;
  kind: string;
  endpoint: string;
}

/** `visit`: the page's loading. `step`: a template. `input`: the search for a way in. */
export type Cause = "visit" | "step" | "input";

export interface Exchange extends WriteKeys {
  cause: Cause;
  timesSent: number;
  /** Null until it has come, and for good if it was a stream or too large. */
  answer: Answer | null;
}

export interface SavedRecording {
  exchanges: Exchange[];
  sockets: SocketTalk[];
  withheld: string[];
}

export function keysOf(write: Write): WriteKeys {
  const hash = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 22);
  const { method, url, body } = write;
  const { hostname = "" } = URL.parse(url) ?? {};
  return {
    exact: hash(`${method} ${url} ${body}`),
    kind: hash(hostname + kindOf(write)),
    endpoint: hash(hostname + kindOf({ method, url: endpointOf(url), body: "" })),
  };
}

/** The writes that a game's server has heard from one check, and its answers. Later pages are answered from here. */
export class WriteRecording {
  readonly exchanges: Exchange[];
  /** Of the last page that had real sockets. */
  sockets: SocketTalk[];
  /** How many pages have had real sockets. */
  socketVisits = 0;
  /** The kinds that some page tried to send, and never did. */
  readonly withheld: Set<string>;
  private readonly waiting = new Map<Exchange, ((answer: Answer) => void)[]>();

  constructor(saved?: SavedRecording) {
    this.exchanges = saved?.exchanges ?? [];
    this.sockets = saved?.sockets ?? [];
    this.withheld = new Set(saved?.withheld);
  }

  get isFull(): boolean {
    return this.exchanges.length >= MAX_EXCHANGES;
  }

  get hasSteps(): boolean {
    return this.exchanges.some(({ cause }) => cause === "step");
  }

  /** The exchange that a page has come to, given those that it has been through. */
  next(keys: WriteKeys, used: ReadonlySet<Exchange>): Exchange | undefined {
    const left = this.exchanges.filter((exchange) => !used.has(exchange));
    return (
      left.find(({ exact }) => exact === keys.exact) ??
      left.find(({ kind }) => kind === keys.kind) ??
      // A form's nonce may be any word. Every page passes these in one order, before it plays.
      left.find(({ endpoint, cause }) => endpoint === keys.endpoint && cause !== "input")
    );
  }

  /** The last time that an input or a step sent this kind, as by starting a round. */
  lastAsked(kind: string): Exchange | undefined {
    return this.exchanges.findLast((exchange) => exchange.kind === kind && exchange.cause !== "visit");
  }

  add(keys: WriteKeys, cause: Cause): Exchange {
    const exchange = { ...keys, cause, timesSent: 0, answer: null };
    this.exchanges.push(exchange);
    this.withheld.delete(keys.kind);
    return exchange;
  }

  noteAnswer(exchange: Exchange, answer: Answer): void {
    exchange.answer = answer;
    for (const resolve of this.waiting.get(exchange) ?? []) resolve(answer);
    this.waiting.delete(exchange);
  }

  /** Never settles if the server never answered, which is what a player met too. */
  answerTo(exchange: Exchange): Promise<Answer> {
    return new Promise((resolve) => {
      if (exchange.answer) resolve(exchange.answer);
      else this.waiting.set(exchange, [...(this.waiting.get(exchange) ?? []), resolve]);
    });
  }

  saved(): SavedRecording {
    return { exchanges: this.exchanges, sockets: this.sockets, withheld: [...this.withheld] };
  }
}
