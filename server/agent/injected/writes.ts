import { endpointOf, isWrite } from "@/core/network/writes";
import { activity, followsInput, loopState } from "./activity";
import { BLOCKING_WRITE, type Pulse } from "./api";
import { listen, native } from "./native";
import { type AnyFunction, after, patch } from "./patch";

/** A write that has had no answer yet. */
export interface OpenWrite {
  endpoint: string;
  frame: number;
  byInput: boolean;
  /** The game's code has asked to hear the answer. */
  isHeeded: boolean;
}

const MAX_OPEN = 100;
/** A loop that stops to wait for an answer does so within this many frames of asking. */
const STOP_FRAMES = 60;
const RECENT_FRAMES = 600;

const open = new Set<OpenWrite>();
const tell = console.debug.bind(console);

export function noteWrite(url: string, isHeeded: boolean): OpenWrite {
  const write = { endpoint: endpointOf(url), frame: activity.frame, byInput: followsInput(), isHeeded };
  if (open.add(write).size > MAX_OPEN) open.delete(open.values().next().value as OpenWrite);
  return write;
}

export function endWrite(write: OpenWrite): void {
  open.delete(write);
}

/** With no `constructor` of its own kind, `await` goes through `then` too. A `catch` alone heeds no answer. */
function watchHeed(promise: Promise<unknown>, write: OpenWrite): void {
  const then = (onAnswer?: AnyFunction, onFailure?: AnyFunction): Promise<unknown> => {
    const next = native.Promise.prototype.then.call(promise, onAnswer, onFailure);
    if (onAnswer) write.isHeeded = true;
    else watchHeed(next, write);
    return next;
  };
  const hidden = { configurable: true, writable: true };
  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  Object.defineProperties(promise, { constructor: hidden, then: { ...hidden, value: then } });
}

function trackFetches(): void {
  patch(window, "fetch", (original) => (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const answer: Promise<Response> = original.call(window, input, init);
    const asked = input instanceof Request ? input : { method: "GET", url: String(input) };
    const url = URL.parse(asked.url, document.baseURI)?.href ?? "";
    if (!isWrite({ method: String(init?.method ?? asked.method).toUpperCase(), url })) return answer;
    const write = noteWrite(url, false);
    const watched = answer.finally(() => endWrite(write));
    watchHeed(watched, write);
    return watched;
  });
}

function trackRequests(): void {
  const opened = new WeakMap<XMLHttpRequest, { method: string; url: string; blocks: boolean }>();
  after<XMLHttpRequest>(XMLHttpRequest.prototype, ["open"], (request, args) =>
    opened.set(request, {
      method: String(args[0]).toUpperCase(),
      url: URL.parse(args[1], document.baseURI)?.href ?? "",
      blocks: args.length > 2 && !args[2],
    }),
  );
  patch(
    XMLHttpRequest.prototype,
    "send",
    (original) =>
      function (this: XMLHttpRequest, ...args: unknown[]): void {
        const asked = opened.get(this);
        if (asked && isWrite(asked)) {
          const write = noteWrite(asked.url, true);
          listen(this, ["loadend"], () => endWrite(write));
          if (asked.blocks) tell(BLOCKING_WRITE);
        }
        original.apply(this, args);
      },
  );
}

export function trackWrites(): void {
  trackFetches();
  trackRequests();
}

/** The write that the game may be waiting for. One that a timer has made again was not waited for. */
function awaitedWrite(): OpenWrite | undefined {
  const heeded = [...open].filter(({ isHeeded }) => isHeeded);
  const { loop, lastBeat } = loopState();
  const asked = heeded.filter(({ byInput, frame }) => byInput && activity.frame - frame < RECENT_FRAMES);
  const isRepeated = (write: OpenWrite): boolean =>
    heeded.some((other) => other !== write && other.endpoint === write.endpoint && !other.byInput);
  if (asked.length > 1) return asked.at(-1);
  return heeded.findLast(
    (write) =>
      !isRepeated(write) &&
      (write.byInput || loop !== "stopped" || Math.abs(write.frame - lastBeat.frame) <= STOP_FRAMES),
  );
}

export function openWrites(): Pick<Pulse, "openWrites" | "awaited"> {
  const awaited = awaitedWrite();
  return {
    openWrites: [...open].map(({ endpoint, isHeeded }) => ({ endpoint, isHeeded })),
    awaited: awaited
      ? { endpoint: awaited.endpoint, byInput: awaited.byInput, framesAgo: activity.frame - awaited.frame }
      : null,
  };
}
