import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pageScriptOptions } from "../server/agent/page/page-script-options.js";
import { ROOT } from "./run.js";

const HOUR_MS = 3_600_000;

/** @returns {Promise<void>} */
export async function bundleCli() {
  const { build } = await import("esbuild");
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { main: "server/cli/main.ts", "find-browser": "server/platform/browser/find.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    metafile: true,
    logLevel: "error",
  });
  await build({
    ...pageScriptOptions,
    absWorkingDir: ROOT,
    alias: { "@": ROOT },
  });
  // A command that is still running may yet import a chunk of the build before, so recent ones stay.
  for (const name of readdirSync(join(ROOT, "dist"))) {
    const path = join(ROOT, "dist", name);
    const old = statSync(path).mtimeMs < Date.now() - HOUR_MS;
    if (old && name.endsWith(".js") && !(`dist/${name}` in metafile.outputs)) rmSync(path);
  }
}
