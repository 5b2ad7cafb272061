/** What a run's zip is saved as. The run page shows a command with this name in it. */
export function downloadName(runId: string): string {
  return `playproof-run-${runId.slice(-8)}.zip`;
}

/** In the download of an upload's run. */
export const BUILD_FILE = "build.zip";
