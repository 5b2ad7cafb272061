import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { variantFolder } from "@/core/checks/variant-results";
import { extractZip } from "@/server/platform/builds/extract-zip";
import { publishRun, requireRoomForRun, withStagingFolder } from "../../saved-run/output-folder";
import { writeFurtherReport, writeReport } from "../../saved-run/write-report";
import type { ServerClient } from "./client";
import type { Followed } from "./follow-check";

/** Puts a server's run in `out` as a local check would have left it. */
export function saveRemoteRun(
  client: ServerClient,
  { report, runId, further }: Followed,
  { out, location }: { out: string; location: string },
  signal: AbortSignal,
): Promise<void> {
  return withStagingFolder(async (scratch) => {
    const staged = join(scratch, "run");
    const origin = { location, offline: false };
    async function fetchInto(folder: string, id: string | undefined): Promise<void> {
      await mkdir(folder, { recursive: true });
      if (!id) return;
      await client.download(`/runs/${id}/download`, join(scratch, `${id}.zip`), signal);
      await extractZip(join(scratch, `${id}.zip`), folder);
    }
    await requireRoomForRun(out);
    await fetchInto(staged, runId);
    for (const other of further) {
      const folder = join(staged, variantFolder(other.variant));
      await fetchInto(folder, other.runId);
      await writeFurtherReport(folder, { ...other.report, target: report.target }, origin);
    }
    await writeReport(staged, report);
    await publishRun(staged, out, origin);
  });
}
