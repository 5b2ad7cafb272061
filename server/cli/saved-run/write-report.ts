import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "@/core/evidence/report";
import { reportPage } from "../report-page/report-page";
import { MANIFEST_FILE, type Manifest } from "./read-run";

export async function writeReport(folder: string, report: Report): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "report.json"), `${JSON.stringify(report, null, 2)}\n`);
  await writeFile(join(folder, "report.html"), reportPage(report));
}

/** A condition's or a browser's run, in the folder of the plain run, whose manifest lists its files. */
export async function writeFurtherReport(
  folder: string,
  report: Report,
  origin: Omit<Manifest, "files">,
): Promise<void> {
  await writeReport(folder, report);
  await writeFile(join(folder, MANIFEST_FILE), JSON.stringify({ ...origin, files: [] }));
}
