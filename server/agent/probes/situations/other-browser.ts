import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { SituationResults } from "@/core/checks/situations";
import type { Evidence } from "@/core/evidence/evidence";
import { controlId } from "@/core/input/gesture";
import type { BrowserLoan, EvidenceReader } from "../../contract";
import { driverFor } from "../../driver/driver-for";
import type { Run } from "../../run";
import { readPicture } from "../../saved-run";
import { compareIn, type Plain, seePlain } from "./compare";
import { controlMoments, knownFrom, usesPointer } from "./moments";
import type { Moment } from "./stand";

const MAX_CONTROLS = 6;

/** A search can credit a key with the late effect of an earlier one, which fresh twins do not. */
function worksInChromium(run: Run, moment: Moment, lend: BrowserLoan): Promise<boolean> {
  return lend(async ({ browser, egress }) => {
    const driver = driverFor(browser);
    const plains = seePlain({ ...run, host: { ...run.host, driver, egress } }, [moment]);
    return (await plains.finally(() => driver.closeAll())).length > 0;
  });
}

/** Tries each control of Chromium's that has not shown itself here, at the very moment where it worked there. */
export async function probeOtherBrowser(
  run: Run,
  { session }: Evidence,
  chromium: { evidence: Evidence; files: EvidenceReader; lend: BrowserLoan },
): Promise<SituationResults | undefined> {
  const known = knownFrom(chromium.evidence);
  if (!known || session?.method !== "twin") return undefined;
  const working = session.search.proved ? session.controls : [];
  // Each browser lays out a page's own buttons a little differently, and a dragged place is one of many.
  const isCovered = (kind: string): boolean =>
    !known.session.screen?.hasCanvas || working.some((control) => control.gesture.kind === kind);
  const alike = { ...run, seed: chromium.evidence.seed, epochMs: chromium.evidence.epochMs };
  const plains: Plain[] = [];
  for (const [index, moment] of controlMoments(known).entries()) {
    const { gesture } = moment;
    if (working.some((control) => controlId(control.gesture) === controlId(gesture))) continue;
    if (usesPointer(moment) && isCovered(gesture.kind)) continue;
    const picture = await readPicture(chromium.files, known.session.controls[index]?.evidence[0] ?? "");
    if (picture)
      plains.push({ moment, picture, worksAgain: () => worksInChromium(alike, moment, chromium.lend) });
  }
  const name = `In ${BROWSER_TITLES[run.host.driver.name]}`;
  return compareIn(alike, { name }, plains.slice(-MAX_CONTROLS), working.length === 0);
}
