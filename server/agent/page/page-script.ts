import { readFile } from "node:fs/promises";
import { packageRoot } from "@/server/platform/package-root";
import type { PageSettings } from "../injected/api";
import type { LineSettings } from "../injected/line/messages";
import { pageScriptOptions } from "./page-script-options.js";
import { OWN_SCRIPT } from "./stacks/call-sites";

/** A game may name its own things `Map` or `Node`, so the script keeps the browser's before the game runs. */
const KEPT_GLOBALS =
  "Animation,Array,Blob,Boolean,Document,Element,Error,Event,EventTarget,Map,Math,MouseEvent,Node,Number," +
  "Object,Performance,Promise,Proxy,Reflect,Response,Set,Storage,String,Symbol,URL,WeakMap,WeakSet,Window";

let bundled: Promise<string[]> | undefined;

/** The built command has them ready. Tests and benchmarks run from source. */
async function bundle(): Promise<string[]> {
  if (!import.meta.url.endsWith(".ts")) {
    const read = (name: string): Promise<string> => readFile(new URL(`${name}.txt`, import.meta.url), "utf8");
    return Promise.all(Object.keys(pageScriptOptions.entryPoints).map(read));
  }
  const root = packageRoot();
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    ...pageScriptOptions,
    absWorkingDir: root,
    alias: { "@": root },
    write: false,
  });
  return outputFiles.map((file) => file.text);
}

/** The script that runs in each of a game's frames before the game does. */
export async function pageScript(settings: PageSettings): Promise<string> {
  bundled ??= bundle();
  const [, script, forWorkers] = await bundled;
  // Named, so that its calls can be left out of a game's stacks.
  const workerScript = `${forWorkers}\n//# sourceURL=${OWN_SCRIPT}\n`;
  return `(() => {const {${KEPT_GLOBALS}} = window;${script};script.install(${JSON.stringify({ ...settings, workerScript })})})()`;
}

/** What runs before that script in Firefox and WebKit, and connects it to the driver. */
export async function lineScript(settings: LineSettings): Promise<string> {
  bundled ??= bundle();
  const [script] = await bundled;
  return `(() => {const {${KEPT_GLOBALS}} = window;${script};script.connect(${JSON.stringify(settings)})})()`;
}
