#!/usr/bin/env node
import { existsSync } from "node:fs";

const [command] = process.argv.slice(2);

// Only a checkout has the lock file. A published package comes built.
if (existsSync(new URL("../package-lock.json", import.meta.url))) {
  const { findBrowser, prepare } = await import("../scripts/prepare.js");
  const serves = command === "serve" && !process.argv.includes("--help");
  await prepare({ webApp: serves });
  // Obtaining a browser can take minutes, which the first check should not have to wait.
  if (serves && !process.env.BROWSERLESS_URLS?.trim())
    await findBrowser().catch((error) => process.stderr.write(`${error.message}\n`));
}

// `npm run` moves to the package's root, but the paths that were typed start from where it was called.
// The other commands stay, to find the data folder that `npm start` uses.
const { INIT_CWD, npm_lifecycle_event: script } = process.env;
if (script === "playproof" && INIT_CWD && ["check", "judge", "replay", "template"].includes(command ?? ""))
  process.chdir(INIT_CWD);

await import(new URL("../dist/main.js", import.meta.url).href);
