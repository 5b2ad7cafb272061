import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.js";

const LAYERS = ["app", "bench", "components", "core", "db", "server"];

const cruise = spawnSync(
  process.execPath,
  ["node_modules/dependency-cruiser/bin/dependency-cruise.mjs", "--output-type", "json", ...LAYERS],
  { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "inherit"] },
);
/** @type {import("dependency-cruiser").ICruiseResult} */
const { modules, summary } = JSON.parse(cruise.stdout);

const problems = summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} -> ${to}`);
// With a TypeScript that it does not support, dependency-cruiser reads nothing and finds nothing wrong.
for (const layer of LAYERS.filter((folder) => existsSync(join(ROOT, folder)))) {
  const read = modules.some(
    ({ source, dependencies }) => source.startsWith(`${layer}/`) && dependencies.length,
  );
  if (!read) problems.push(`No import was read in ${layer}/.`);
}

console.log(problems.join("\n") || `The import rules hold in ${summary.totalCruised} modules.`);
process.exitCode = problems.length > 0 ? 1 : 0;
