import type { Report } from "@/core/evidence/report";

export interface Checked {
  report: Report;
  /** Only for a check that a server made. */
  pageUrl?: string;
}
