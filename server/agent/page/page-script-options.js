/**
 * How the scripts for pages and workers are bundled. In JavaScript, because the build script reads it too.
 * @satisfies {import("esbuild").BuildOptions}
 */
export const pageScriptOptions = {
  entryPoints: {
    "line-script": "server/agent/injected/line/main.ts",
    "page-script": "server/agent/injected/main.ts",
    "worker-script": "server/agent/injected/worker/main.ts",
  },
  outdir: "dist",
  outExtension: { ".js": ".txt" },
  bundle: true,
  minify: true,
  format: "iife",
  globalName: "script",
  target: "chrome120",
};
