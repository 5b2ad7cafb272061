import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "@/server/platform/package-root";
import type { PageSettings } from "../injected/api";

let bundled: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const root = packageRoot();
  const { outputFiles } = await build({
    entryPoints: [join(root, "server/agent/injected/main.ts")],
    alias: { "@": root },
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    globalName: "script",
    target: "chrome120",
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The script that runs in each of a game's frames before the game does. */
export async function pageScript(settings: PageSettings): Promise<string> {
  bundled ??= bundle();
  return `(() => {${await bundled};script.install(${JSON.stringify(settings)})})()`;
}
