import type { PageSettings } from "./api";
import { virtualNow } from "./clock";
import { listen, native } from "./native";
import { after } from "./patch";
import { hold } from "./pending";
import { STEP, type Step, type StepDone, type WorkerSettings } from "./worker/protocol";

/** A worker that has not answered in this time never rests. A thread that shares memory seldom does. */
const PATIENCE_MS = { alone: 10_000, thread: 500 };

interface Stepped {
  /** One for each step that it has not answered, oldest first. */
  releases: (() => void)[];
  wantsFrames: boolean;
}

const workers = new Map<Worker, Stepped>();
const blobs = new Map<string, Blob>();
const { createObjectURL } = URL;
const post = Worker.prototype.postMessage;
let ran = false;

/** Holds the page's time until the worker has taken the step, and all that it was sent before. */
function ask(worker: Worker, step: Step): void {
  const state = workers.get(worker);
  if (!state) return;
  const giveUpAt = native.now() + PATIENCE_MS[crossOriginIsolated ? "thread" : "alone"];
  const isGone = (): boolean => {
    if (native.now() > giveUpAt) workers.delete(worker);
    return !workers.has(worker);
  };
  state.releases.push(hold("work", isGone));
  post.call(worker, { [STEP]: step });
}

function adopt(worker: Worker): void {
  const state: Stepped = { releases: [], wantsFrames: false };
  workers.set(worker, state);
  listen(worker, ["message"], (event) => {
    const done: StepDone | undefined = (event as MessageEvent).data?.[STEP];
    if (!done) return;
    event.stopImmediatePropagation();
    state.wantsFrames = done.wantsFrames;
    ran ||= done.ran;
    state.releases.shift()?.();
  });
  // An error with no message is a script that did not load.
  listen(worker, ["error"], (event) => event instanceof ErrorEvent || workers.delete(worker));
  ask(worker, { toMs: virtualNow() });
}

/** A script that runs ours and then the game's. A blob's address is often revoked at once, so its text is used. */
function wrapped(url: string, isModule: boolean, prelude: string): string {
  const script = (...parts: BlobPart[]): string =>
    createObjectURL(new Blob(parts, { type: "text/javascript" }));
  const blob = blobs.get(url);
  const own = JSON.stringify(blob ? script(blob) : url);
  return script(
    isModule ? `import "${script(prelude)}"; import ${own};` : `${prelude}; importScripts(${own});`,
  );
}

/** Under such a policy our script could not run, and the game would be blamed for it. */
function refusesBlobs(policies: string[]): boolean {
  const tags = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]');
  return [...policies, ...[...tags].map(({ content }) => content)]
    .flatMap((policy) => policy.split(";"))
    .some((rule) => /^\s*(default|script|worker|child)-src\s/i.test(rule) && !rule.includes("blob:"));
}

/** Gives each of the game's workers the seed and the virtual clock, and makes time wait for their work. */
export function virtualiseWorkers({ seed, epochMs, workerScript, policies = [] }: PageSettings): void {
  let made = 0;
  after<unknown, string>(URL, ["createObjectURL"], (_, [blob], url) => blobs.set(url, blob));
  after(URL, ["revokeObjectURL"], (_, [url]) => blobs.delete(url));
  window.Worker = new Proxy(Worker, {
    construct(target, [address, options]: [string, WorkerOptions?], newTarget): Worker {
      const { href: url, origin, protocol } = new URL(address, document.baseURI);
      // The browser refuses another site's script, as it would for a player.
      if ((protocol.startsWith("http") && origin !== window.origin) || refusesBlobs(policies))
        return Reflect.construct(target, [address, options], newTarget);
      const keepsRealClock = crossOriginIsolated;
      const settings: WorkerSettings = {
        seed: seed + ++made,
        epochMs,
        startMs: virtualNow(),
        url,
        keepsRealClock,
      };
      const prelude = `(() => {${workerScript};script.install(${JSON.stringify(settings)})})()`;
      const worker = Reflect.construct(
        target,
        [wrapped(url, options?.type === "module", prelude), options],
        newTarget,
      );
      adopt(worker);
      return worker;
    },
  });
  after<Worker>(Worker.prototype, ["postMessage"], (worker) => ask(worker, { toMs: virtualNow() }));
  after<Worker>(Worker.prototype, ["terminate"], (worker) => workers.delete(worker));
}

/** Starts a frame in each worker that has timers. Tells whether any ran code in the frame before. */
export function stepWorkers(isLookedAt: boolean): boolean {
  for (const [worker, { wantsFrames }] of workers)
    if (wantsFrames || isLookedAt) ask(worker, { toMs: virtualNow(), isLookedAt });
  const hasRun = ran;
  ran = false;
  return hasRun;
}
