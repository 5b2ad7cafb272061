import { errorsOf } from "@/core/audits/audit";
import { diagnose, judgeAsPlayed } from "@/core/audits/judge";
import { plays } from "@/core/checks/check-plan";
import type { Probes } from "@/core/checks/circumstances";
import type { Evidence } from "@/core/evidence/evidence";
import { PORTALS } from "@/core/portals/portals";
import { meaningOfLabel } from "@/core/screen/vocabulary";
import type { Run } from "../run";
import { probeInputOffset } from "./input-offset";
import type { OtherChecks } from "./other-checks";
import { probeRefocus } from "./refocus";
import { probeRefreshRate } from "./refresh-rate";
import { probeSizes, probeZeroSize } from "./viewports";

async function compare(others: OtherChecks): Promise<Probes["control"]> {
  const control = await others.control();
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

/** After play, tries what play alone does not show. */
export async function runProbes(run: Run, evidence: Evidence, others: OtherChecks): Promise<void> {
  const { session, probes = {}, circumstances: { condition, portal } = {} } = evidence;
  if (!(session || evidence.template?.passes) || diagnose(evidence)?.verdict === "inconclusive") return;
  const isPlayable = plays(judgeAsPlayed(evidence).verdict);
  const mayBeTouch = evidence.device === "mobile" && session?.search.exhausted && !session.search.proved;
  if ((condition || mayBeTouch) && (!isPlayable || session?.play?.responsive === false))
    probes.control = await compare(others);
  if (mayHaveMissedButton(evidence)) probes.offset = await probeInputOffset(run);
  if (!session || !isPlayable) return;
  if (condition === "refocus") probes.refocus = await probeRefocus(run, session);
  if (condition === "144hz") probes.refresh = await probeRefreshRate(run, session);
  for (const rule of portal ? PORTALS[portal].rules : []) {
    if (rule.kind === "sizes") probes.sizes = await probeSizes(run, rule.sizes);
    if (rule.kind === "zero-size") probes.survivesZeroSize = await probeZeroSize(run);
  }
}
