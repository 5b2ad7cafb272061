import { PLAYERS } from "../checks/conditions";
import type { Variant } from "../checks/variants";
import type { Report, Verdict } from "../evidence/report";
import { plural } from "../text/text";
import { budgetRules, NO_BASELINE } from "./budgets";
import type { FailOn, Gate, GateRule, GateStatus } from "./gate";

const WORST_FIRST: GateStatus[] = ["failed", "unknown", "waiting", "passed"];
/** Only a comparison can give these. */
const NEED_BASELINE = /^(control-lost|new-error|load-regression|size-regression|visual-change)$/;

export const GATE_WORDS: Record<GateStatus, string> = {
  passed: "Gate passed",
  failed: "Gate failed",
  waiting: "Waits for approval",
  unknown: "Could not tell",
};

export function gateStatus(verdict: Verdict, rules: Pick<GateRule, "status">[] = []): GateStatus {
  const has = (status: GateRule["status"]): boolean => rules.some((rule) => rule.status === status);
  if (verdict === "broken" || has("fail")) return "failed";
  if (verdict === "inconclusive") return "unknown";
  return has("waiting") ? "waiting" : "passed";
}

/** Of any report. With no gate, only `broken` fails. */
export function statusOfReport({ verdict, gate }: Report): GateStatus {
  return gateStatus(verdict, gate?.rules);
}

export function worstStatus(statuses: GateStatus[]): GateStatus {
  return WORST_FIRST.find((status) => statuses.includes(status)) ?? "unknown";
}

function reasonRule(reason: Exclude<FailOn[number], "broken">, report: Report): GateRule {
  const { verdict, findings, comparison } = report;
  const base = { name: "fail_on", rule: reason === "degraded" ? "Not degraded" : `No ${reason}` } as const;
  const found = findings.filter(({ code, severity }) =>
    reason === "degraded" ? verdict === "degraded" && severity === "warning" : code === reason,
  );
  if (found.length > 0 || verdict === reason) {
    const details = found.flatMap(({ message, details = [] }) => [message, ...details]);
    return { ...base, status: "fail", measured: found.map(({ code }) => code).join(", ") || reason, details };
  }
  if (verdict === "broken" || verdict === "inconclusive")
    return { ...base, status: "unchecked", measured: `The run was ${verdict}` };
  return NEED_BASELINE.test(reason) && !comparison
    ? { ...base, ...NO_BASELINE }
    : { ...base, status: "pass", measured: "None was found" };
}

function pictureRule({ comparison, findings }: Report): GateRule {
  const base = { name: "approve_pictures", rule: "Changed pictures are approved" } as const;
  if (!comparison) return { ...base, ...NO_BASELINE };
  if (comparison.pictures.length === 0)
    return { ...base, status: "unchecked", measured: "No picture could be compared" };
  const details = findings.find(({ code }) => code === "visual-change")?.details;
  return details
    ? { ...base, status: "waiting", measured: `${plural(details.length, "picture")} changed`, details }
    : { ...base, status: "pass", measured: "None changed" };
}

function withRules(report: Report, rules: GateRule[]): Report {
  const { gate: _earlier, ...rest } = report;
  return rules.length > 0 ? { ...rest, gate: { status: gateStatus(report.verdict, rules), rules } } : rest;
}

/** Budgets and pictures are of a plain visit. A check that follows one, under a condition or in another browser, has only `fail_on`. */
export function withGate(report: Report, gate: Gate | null | undefined, { isFurther = false } = {}): Report {
  const reasons = [...new Set(gate?.fail_on)].filter((reason) => reason !== "broken");
  return withRules(report, [
    ...reasons.map((reason) => reasonRule(reason, report)),
    ...(gate && !isFurther ? budgetRules(gate, report) : []),
    ...(gate?.approve_pictures && !isFurther ? [pictureRule(report)] : []),
  ]);
}

/** `report` stands for a check and those that followed it. It gets the rules that they failed, and it did not. */
export function withFurtherGates(report: Report, others: [Variant, Report][]): Report {
  const own = report.gate?.rules ?? [];
  const failed = others.flatMap(([variant, { gate }]) =>
    (gate?.rules ?? [])
      .filter(({ status }) => status === "fail")
      .filter(({ rule }) => !own.some((known) => known.rule === rule && known.status === "fail"))
      .map((entry) => ({ ...entry, rule: `${entry.rule}, for ${PLAYERS[variant]}` })),
  );
  return withRules(report, [...own, ...failed]);
}

export function approvedRules(rules: GateRule[]): GateRule[] {
  return rules.map((rule) =>
    rule.status === "waiting"
      ? { ...rule, status: "pass", measured: `${rule.measured}, and approved` }
      : rule,
  );
}

export function withApproval(report: Report): Report {
  return withRules(report, approvedRules(report.gate?.rules ?? []));
}
