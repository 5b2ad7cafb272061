import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { SituationResults } from "@/core/checks/situations";
import type { Evidence } from "@/core/evidence/evidence";
import { controlId } from "@/core/input/gesture";
import type { EvidenceReader } from "../../contract";
import type { Run } from "../../run";
import { readPicture } from "../../saved-run";
import { compareIn, type Plain } from "./compare";
import { controlMoments, knownFrom, usesPointer } from "./moments";

const MAX_CONTROLS = 6;

/** Tries each control of Chromium's that has not shown itself here, at the very moment where it worked there. */
export async function probeOtherBrowser(
  run: Run,
  { session }: Evidence,
  chromium: { evidence: Evidence; files: EvidenceReader },
): Promise<SituationResults | undefined> {
  const known = knownFrom(chromium.evidence);
  if (!known || session?.method !== "twin") return undefined;
  const working = session.search.proved ? session.controls : [];
  // Each browser lays out a page's own buttons a little differently, and a dragged place is one of many.
  const isCovered = (kind: string): boolean =>
    !known.session.screen?.hasCanvas || working.some((control) => control.gesture.kind === kind);
  const plains: Plain[] = [];
  for (const [index, moment] of controlMoments(known).entries()) {
    const { gesture } = moment;
    if (working.some((control) => controlId(control.gesture) === controlId(gesture))) continue;
    if (usesPointer(moment) && isCovered(gesture.kind)) continue;
    const picture = await readPicture(chromium.files, known.session.controls[index]?.evidence[0] ?? "");
    if (picture) plains.push({ moment, picture });
  }
  const { seed, epochMs } = chromium.evidence;
  const name = `In ${BROWSER_TITLES[run.host.driver.name]}`;
  return compareIn({ ...run, seed, epochMs }, { name }, plains.slice(-MAX_CONTROLS), working.length === 0);
}
