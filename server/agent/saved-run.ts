import type { Evidence } from "@/core/evidence/evidence";
import type { EvidenceReader } from "./contract";
import { decodePicture, type Picture } from "./vision/picture";

export const EVIDENCE_FILE = "evidence.json";
export const REPORT_FILE = "report.json";

/** An earlier run's evidence; null if it has none, or none that this release can read. */
export async function readEvidence(saved: EvidenceReader | undefined): Promise<Evidence | null> {
  try {
    const bytes = await saved?.read(EVIDENCE_FILE);
    const evidence: Evidence | null = bytes ? JSON.parse(new TextDecoder().decode(bytes)) : null;
    return evidence?.version === 1 && Array.isArray(evidence.resources) ? evidence : null;
  } catch {
    return null;
  }
}

export async function readPicture(saved: EvidenceReader, path: string): Promise<Picture | null> {
  const bytes = await saved.read(path).catch(() => null);
  return bytes && decodePicture(bytes).catch(() => null);
}
