import { bundleCli } from "./bundle.js";
import { dependenciesAreInstalled, installDependencies } from "./dependencies.js";
import { fingerprint } from "./fingerprint.js";
import { inTurn } from "./in-turn.js";
import { run } from "./run.js";

const SHARED_SOURCES = [
  "package-lock.json",
  "core",
  "db",
  "server/api",
  "server/services",
  "server/platform",
];
const CLI_SOURCES = [...SHARED_SOURCES, "server/agent", "server/cli", "server/jobs", "scripts/bundle.js"];
const WEB_SOURCES = [...SHARED_SOURCES, "app", "components", "next.config.ts", "postcss.config.mjs"];
/** The status for "could not tell", so that a failed set-up never reads as a broken game. */
const SETUP_FAILED = 3;

/**
 * Makes a checkout ready to run, doing only the steps that are out of date. Ends the process if one fails.
 * @param {{ webApp: boolean }} options
 * @returns {Promise<void>}
 */
export async function prepare({ webApp }) {
  try {
    requireNode(20, 19);
    await step(
      "install",
      "Installing dependencies",
      { isCurrent: dependenciesAreInstalled },
      installDependencies,
    );
    await step("bundle", "Building the command line", fingerprint("dist", CLI_SOURCES), bundleCli);
    if (!webApp) return;
    await step("web", "Building the web app (a minute or two)", fingerprint(".next", WEB_SOURCES), () =>
      run(process.execPath, ["node_modules/next/dist/bin/next", "build", "--webpack"]),
    );
  } catch (error) {
    process.stderr.write(`Playproof could not be set up. ${/** @type {Error} */ (error).message}\n`);
    process.exit(SETUP_FAILED);
  }
}

/**
 * Finds or installs a browser. Call it after `prepare`.
 * @returns {Promise<string>}
 */
export async function findBrowser() {
  return (await import(new URL("../dist/find-browser.js", import.meta.url).href)).findBrowser();
}

/**
 * @param {string} name
 * @param {string} announcement
 * @param {{ isCurrent(): boolean, record?(): void }} output
 * @param {() => void | Promise<void>} work
 * @returns {Promise<void>}
 */
async function step(name, announcement, output, work) {
  if (output.isCurrent()) return;
  process.stderr.write(`${announcement}...\n`);
  await inTurn(name, async () => {
    if (output.isCurrent()) return;
    await work();
    output.record?.();
  });
}

/**
 * @param {number} major
 * @param {number} minor
 * @returns {void}
 */
function requireNode(major, minor) {
  const [hasMajor = 0, hasMinor = 0] = process.versions.node.split(".").map(Number);
  if (hasMajor < major || (hasMajor === major && hasMinor < minor)) {
    throw new Error(`It needs Node.js ${major}.${minor} or newer, and this is ${process.versions.node}.`);
  }
}
