import { join } from "node:path";
import { packageRoot } from "./package-root";

export const SAMPLE_NAMES = ["working", "broken"] as const;
export type SampleName = (typeof SAMPLE_NAMES)[number];

/** The folder of a bundled sample game, for `serveBuild`. */
export function samplePath(name: SampleName): string {
  return join(packageRoot(), "samples", name);
}
