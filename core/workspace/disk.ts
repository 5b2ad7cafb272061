/** With a `full` disk no pictures or builds are stored. A `low` one is within twice that margin. */
export interface DiskShortage {
  level: "low" | "full";
  freeMiB: number;
  reserveMiB: number;
}

export function describeShortage({ level, freeMiB, reserveMiB }: DiskShortage): string {
  const effect =
    level === "full"
      ? "To leave the database room, checks now run without storing their pictures, and uploads are refused."
      : `Below ${reserveMiB} MiB, no more pictures or builds are stored on it.`;
  return `The server's disk is nearly full, with ${freeMiB} MiB free. ${effect} Make room, or keep evidence for fewer days in Settings → Data.`;
}
