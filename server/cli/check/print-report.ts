import type { Report } from "@/core/evidence/report";
import { jsonLine } from "../terminal/plain-text";
import type { ProgressDisplay } from "../terminal/progress-display";
import { summarize } from "../terminal/summary";
import type { CheckFlags } from "./flags";

/** `page` is where the whole report can be seen. */
export function printReport(
  report: Report,
  page: string | undefined,
  flags: Pick<CheckFlags, "json">,
  display: ProgressDisplay,
): void {
  display.clear();
  process.stdout.write(flags.json ? jsonLine(report) : summarize(report, page));
}
