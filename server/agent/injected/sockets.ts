import { isHeartbeat, isRecordOfPlay, type SocketTalk, socketKind } from "@/core/network/writes";
import type { PageSettings } from "./api";
import { isTakingSteps } from "./containment";
import { listen, native } from "./native";
import { patch } from "./patch";
import { endWrite, noteWrite } from "./writes";

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const EVENTS = ["open", "message", "error", "close"];

let isMuted = false;
let count = 0;

/** Gives how many sockets this frame has made. */
export function muteSockets(): number {
  isMuted = true;
  return count;
}

/** On a real visit, what play sends stays in the page. */
function filterSends(): void {
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args, newTarget): WebSocket {
      const socket: WebSocket = Reflect.construct(target, args, newTarget);
      const opening = noteWrite(socket.url, true);
      listen(socket, ["open", "close"], () => endWrite(opening));
      count++;
      return socket;
    },
  });
  patch(
    WebSocket.prototype,
    "send",
    (original) =>
      function (this: WebSocket, data: unknown): void {
        const isRecord = typeof data === "string" && isRecordOfPlay({ url: "", body: data });
        const mayBePlay = navigator.userActivation.hasBeenActive && !isTakingSteps();
        const isKept = isMuted && !(typeof data === "string" && isHeartbeat(data));
        if (isKept || (isRecord && mayBePlay)) noteWrite(this.url, !isRecord);
        else original.call(this, data);
      },
  );
}

/** Every other page gets sockets that reach nothing, and that say what the server said on the real visit. */
function playBack(talks: SocketTalk[], later: (run: () => void, delayMs: number) => void): void {
  const left = [...talks];

  class RecordedSocket extends EventTarget {
    readonly url: string;
    readonly extensions = "";
    readonly bufferedAmount = 0;
    protocol = "";
    binaryType = "blob";
    readyState = CONNECTING;
    readonly #talk: SocketTalk | undefined;
    #sends = 0;

    constructor(address: string | URL, protocols: string | string[] = []) {
      super();
      this.url = new URL(address, document.baseURI).href.replace(/^http/, "ws");
      for (const type of EVENTS) {
        const handlers = this as unknown as Record<string, ((event: Event) => void) | null>;
        handlers[`on${type}`] = null;
        native.addEventListener.call(this, type, (event) => handlers[`on${type}`]?.call(this, event));
      }
      const kind = socketKind(this.url);
      const index = left.findIndex((talk) => talk.kind === kind);
      this.#talk = index < 0 ? talks.findLast((talk) => talk.kind === kind) : left.splice(index, 1)[0];
      if (!this.#talk) noteWrite(this.url, true);
      else if (this.#talk.failed) later(() => this.#end(1006), 0);
      else later(() => this.#open([protocols].flat()[0] ?? ""), 0);
    }

    #open(protocol: string): void {
      if (this.readyState !== CONNECTING) return;
      this.readyState = OPEN;
      this.protocol = protocol;
      this.#answer();
      this.dispatchEvent(new Event("open"));
    }

    #answer(): void {
      for (const { data, isBinary, afterSends, delayMs } of this.#talk?.messages ?? []) {
        if (afterSends !== this.#sends) continue;
        later(() => {
          if (this.readyState !== OPEN) return;
          const bytes = isBinary && Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
          const payload = !bytes ? data : this.binaryType === "blob" ? new Blob([bytes]) : bytes.buffer;
          this.dispatchEvent(
            new MessageEvent("message", { data: payload, origin: new URL(this.url).origin }),
          );
        }, delayMs);
      }
    }

    #end(code: number): void {
      if (this.readyState === CLOSED) return;
      this.readyState = CLOSED;
      if (code === 1006) this.dispatchEvent(new Event("error"));
      this.dispatchEvent(new CloseEvent("close", { code, wasClean: code !== 1006 }));
    }

    send(data: unknown): void {
      if (this.readyState !== OPEN) return;
      if (++this.#sends <= (this.#talk?.sends ?? 0)) this.#answer();
      else noteWrite(this.url, typeof data !== "string" || !isRecordOfPlay({ url: "", body: data }));
    }

    close(code = 1000): void {
      if (this.readyState >= CLOSING) return;
      this.readyState = CLOSING;
      later(() => this.#end(code), 0);
    }
  }

  for (const owner of [RecordedSocket, RecordedSocket.prototype])
    Object.assign(owner, { CONNECTING, OPEN, CLOSING, CLOSED });
  window.WebSocket = RecordedSocket as unknown as typeof WebSocket;
  // Nothing can cut a shared worker's sockets. Many phones have no such workers either.
  Reflect.deleteProperty(window, "SharedWorker");
}

/** Call it once the page has its clock, which the recorded messages follow. */
export function containSockets({ recordedSockets }: PageSettings): void {
  if (recordedSockets) playBack(recordedSockets, window.setTimeout.bind(window));
  else filterSends();
}
