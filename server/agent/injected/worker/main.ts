import { hasWorkLeft, installClock, runUntil } from "../clock";
import { nextTask } from "../next-task";
import { after, patch } from "../patch";
import { seedRandomness } from "../random";
import { STEP, type Step, type StepDone, type WorkerSettings } from "./protocol";

/** A request that is still open after this long is a long poll, or was withheld. */
const PATIENCE_MS = 3000;
const FRAME_PATIENCE_MS = 100;

const real = {
  post: self.postMessage.bind(self) as (message: unknown) => void,
  setTimeout: self.setTimeout.bind(self),
  requestAnimationFrame: self.requestAnimationFrame.bind(self),
};
const pending = new Set<Promise<unknown>>();

function holdFor(promise: Promise<unknown>): void {
  const held = Promise.race([promise, new Promise((resolve) => real.setTimeout(resolve, PATIENCE_MS))]);
  const release = (): boolean => pending.delete(held);
  pending.add(held);
  held.then(release, release);
}

function trackWork(): void {
  const hold = (_: unknown, __: unknown, promise: Promise<unknown>): void => holdFor(promise);
  after(self, ["fetch", "createImageBitmap"], hold);
  after(Response.prototype, ["arrayBuffer", "blob", "bytes", "json", "text"], hold);
  after(Blob.prototype, ["arrayBuffer", "text"], hold);
  after(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], hold);
  after<XMLHttpRequest>(XMLHttpRequest.prototype, ["send"], (request) => {
    if (request.readyState !== request.DONE)
      holdFor(new Promise((resolve) => request.addEventListener("loadend", resolve)));
  });
}

/** The worker is started from a blob, which no relative address can be resolved against. */
function keepAddress(url: string): void {
  const resolve = (address: unknown): unknown =>
    typeof address === "string" ? new URL(address, url).href : address;
  const resolveAt = (owner: object, name: string, index: number | null): void =>
    patch(
      owner,
      name,
      (original) =>
        function (this: unknown, ...args: unknown[]): unknown {
          return original.apply(
            this,
            args.map((arg, at) => (at === (index ?? at) ? resolve(arg) : arg)),
          );
        },
    );
  Object.defineProperty(self, "location", { value: new URL(url), configurable: true });
  resolveAt(self, "importScripts", null);
  resolveAt(self, "fetch", 0);
  resolveAt(XMLHttpRequest.prototype, "open", 1);
  for (const name of ["Request", "Worker", "WebSocket"]) {
    const construct = (target: FunctionConstructor, [address, ...rest]: unknown[]): object =>
      Reflect.construct(target, [resolve(address), ...rest]);
    Reflect.set(self, name, new Proxy(Reflect.get(self, name), { construct }));
  }
}

async function settle(): Promise<void> {
  do {
    await Promise.allSettled(pending);
    // What follows from an answer may ask for more.
    await nextTask();
  } while (pending.size > 0);
}

async function take({ toMs, isLookedAt }: Step): Promise<StepDone> {
  await settle();
  const ran = await runUntil(toMs);
  await settle();
  if (isLookedAt) {
    await new Promise((resolve) => {
      real.requestAnimationFrame(() => real.setTimeout(resolve));
      real.setTimeout(resolve, FRAME_PATIENCE_MS);
    });
  }
  return { ran, wantsFrames: hasWorkLeft() };
}

/** Runs in each of a game's workers on the virtual clock, before the game's own code. */
export function install(settings: WorkerSettings): void {
  seedRandomness({ seed: settings.seed, clock: "virtual" });
  if (!settings.keepsRealClock) installClock(settings.epochMs, settings.startMs);
  if (settings.url.startsWith("http")) keepAddress(settings.url);
  trackWork();
  self.addEventListener("message", (event) => {
    const step: Step | undefined = event.data?.[STEP];
    if (!step) return;
    event.stopImmediatePropagation();
    void take(step).then((done) => real.post({ [STEP]: done }));
  });
}
