import { findBrowser, prepare } from "./prepare.js";
import { run } from "./run.js";

await prepare({ webApp: true });
try {
  const options = { env: { CHROME_PATH: await findBrowser() }, keepStdout: true };
  const vitest = ["node_modules/vitest/vitest.mjs", "run"];
  // Counting lines turns off the optimiser, which would slow every picture comparison.
  run(process.execPath, [...vitest, "--coverage", "server/agent/heuristics"], options);
  run(process.execPath, vitest, options);
  run(process.execPath, ["node_modules/@playwright/test/cli.js", "test"], options);
} catch (error) {
  process.stderr.write(`${/** @type {Error} */ (error).message}\n`);
  process.exitCode = 1;
}
