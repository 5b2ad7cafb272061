import { type Diagnosis, errorsOf } from "@/core/audits/audit";
import { diagnose, judgeAsPlayed } from "@/core/audits/judge";
import { plays } from "@/core/checks/check-plan";
import type { Probes } from "@/core/checks/circumstances";
import type { Evidence } from "@/core/evidence/evidence";
import { portalOf } from "@/core/portals/own-portal";
import { meaningOfLabel } from "@/core/screen/vocabulary";
import type { CheckOptions } from "../contract";
import type { Run } from "../run";
import { readEvidence, readPicture } from "../saved-run";
import { probeAwaitedPictures } from "./awaited-pictures";
import { survived } from "./in-play";
import { probeInputOffset } from "./input-offset";
import type { OtherChecks } from "./other-checks";
import { probeRefocus } from "./refocus";
import { probeRefreshRate } from "./refresh-rate";
import { knownFrom } from "./situations/moments";
import { probeOtherBrowser } from "./situations/other-browser";
import { SITUATION_PROBES } from "./situations/probe-situations";
import { probeSizes, probeZeroSize } from "./viewports";

function outcomeOf(control: Evidence | null): Probes["control"] {
  const verdict = control && judgeAsPlayed(control).verdict;
  if (!control || verdict === "inconclusive") return undefined;
  return {
    plays: plays(verdict),
    restarts: control.session?.play?.responsive === true,
    errors: errorsOf(control).map(({ message }) => message),
  };
}

/** The first screen offered a start button, and the way in, if one was found, did not go by it. */
function mayHaveMissedButton({ load, session }: Evidence): boolean {
  const label = load?.screen?.lines.find((line) => meaningOfLabel(line) === "start");
  if (!label || !load?.screen?.hasCanvas || !session || session.route.steps.includes(`Click "${label}"`))
    return false;
  return !session.search.proved || session.route.steps.some((step) => step.startsWith("Click"));
}

/** No input had any effect, and no audit knows why. */
function neverAnswered({ session }: Evidence, diagnosis: Diagnosis | null): boolean {
  if (!session?.search.exhausted || session.search.effects !== 0) return false;
  return !diagnosis || diagnosis.finding.code === "input-dead";
}

/** For a check in Firefox or WebKit. */
export async function compareWithChromium(
  run: Run,
  evidence: Evidence,
  { control: files, inChromium: lend }: Pick<CheckOptions, "control" | "inChromium">,
): Promise<void> {
  const { probes = {} } = evidence;
  const chromium = await readEvidence(files);
  probes.control = outcomeOf(chromium);
  if (!files || !chromium || !probes.control?.plays) return;
  const { controls = [], picture: last } = chromium.session ?? {};
  const picture = await readPicture(files, controls.at(-1)?.evidence[1] ?? last ?? "");
  if (picture) probes.control.picture = run.journal.album.save(picture);
  const diagnosis = diagnose(evidence);
  if (lend && (!diagnosis || diagnosis.finding.code === "input-dead"))
    probes.situations = await survived(probeOtherBrowser(run, evidence, { evidence: chromium, files, lend }));
}

/** After play, tries what play alone does not show. */
export async function runProbes(
  run: Run,
  evidence: Evidence,
  others: OtherChecks,
  previous?: Evidence | null,
): Promise<void> {
  const { session, probes = {}, circumstances: { condition, portal } = {} } = evidence;
  if (!(session || evidence.template?.passes)) return;
  const diagnosis = diagnose(evidence);
  if (diagnosis?.verdict === "inconclusive") return;
  const isPlayable = plays(judgeAsPlayed(evidence).verdict);
  const mayBeTouch = evidence.device === "mobile" && session?.search.exhausted && !session.search.proved;
  if ((condition || mayBeTouch) && (!isPlayable || session?.play?.responsive === false))
    probes.control = outcomeOf(await others.control());
  if (mayHaveMissedButton(evidence)) probes.offset = await probeInputOffset(run);
  if (neverAnswered(evidence, diagnosis)) probes.awaitsPictures = await probeAwaitedPictures(run, evidence);
  if (!session || !isPlayable) return;
  if (condition === "refocus") probes.refocus = await probeRefocus(run, session);
  if (condition === "144hz") probes.refresh = await probeRefreshRate(run, session);
  const triesThumbs = evidence.device === "mobile" && evidence.depth !== "quick";
  const probe = condition ? SITUATION_PROBES[condition] : triesThumbs && SITUATION_PROBES.touch;
  // A run that follows another's route stops at the first controls, and the other has found more.
  const own = knownFrom(evidence);
  const known = own && ((condition && knownFrom(previous)) || own);
  if (probe && known) probes.situations = await survived(probe(run, known));
  for (const rule of portal ? portalOf(portal).rules : []) {
    if (rule.kind === "sizes") probes.sizes = await probeSizes(run, rule.sizes);
    if (rule.kind === "zero-size") probes.survivesZeroSize = await probeZeroSize(run);
  }
}
