import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Report } from "@/core/evidence/report";
import { exitStatusFor } from "../exit-status";
import { tally } from "../terminal/summary";
import type { CheckFlags } from "./flags";
import { junitXml } from "./junit";

/** Sums up reports that have been printed, and gives the exit status. */
export async function concludeChecks(
  reports: Report[],
  { json, junit, failOn }: Pick<CheckFlags, "json" | "junit" | "failOn">,
): Promise<number> {
  if (junit) {
    await mkdir(dirname(junit), { recursive: true });
    await writeFile(junit, junitXml(reports, failOn));
  }
  if (!json && reports.length > 1) process.stdout.write(tally(reports));
  return exitStatusFor(
    reports.map(({ verdict }) => verdict),
    failOn,
  );
}
