import type { Decision, Patch, PatchType, Risk, Sensitive } from "./patch";
import type { HealingContext } from "./settings";

const LONG_TIMEOUT_MS = 30_000;
const LOW_CONFIDENCE = 0.7;
const SENSITIVE_WORDS: Record<Sensitive, string> = {
  security: "a security field",
  url: "a URL",
  file: "a file",
};

type Edit = Pick<Patch, "change" | "touches" | "confidence"> & { type: PatchType | "delete_step" };

export function riskOf({ type, change, touches, confidence }: Edit): Risk {
  if (type === "delete_step" || touches.length > 0) return "high";
  const selector = change.selector ?? change.target ?? change.selector_on ?? change.fallback?.selector;
  const points =
    2 * Number(type === "add_step") +
    Number((change.timeout_ms ?? 0) > LONG_TIMEOUT_MS) +
    Number(confidence < LOW_CONFIDENCE) +
    Number(selector !== undefined);
  return points >= 3 ? "high" : points >= 1 ? "medium" : "low";
}

/** What becomes of a patch if it is proved. One that is blocked is not even tried. */
export function decide(patch: Edit, policy: HealingContext, adoptedSoFar: number): Decision {
  const risk = riskOf(patch);
  const [touched] = patch.touches;
  const riskIs = `Its risk is ${risk}${touched ? `, as it touches ${SENSITIVE_WORDS[touched]}` : ""}.`;
  if (risk === "high" && policy.block_high_risk) return { action: "block", reason: riskIs };
  const objection = [
    risk !== "low" && riskIs,
    !policy.autopilot && "Autopilot is off.",
    !policy.low_risk_auto && "Adopting low-risk patches is off.",
    !policy.windowOpen && "The policy window is closed.",
    patch.confidence < policy.min_confidence &&
      `Its confidence, ${patch.confidence}, is under ${policy.min_confidence}.`,
    adoptedSoFar >= policy.max_auto_changes &&
      `This run has made its ${policy.max_auto_changes} automatic changes.`,
  ].find(Boolean);
  return objection
    ? { action: "review", reason: objection }
    : { action: "adopt", reason: `Its risk is low and its confidence is ${patch.confidence}.` };
}
