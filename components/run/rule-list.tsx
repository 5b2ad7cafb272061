import type { ReactNode } from "react";
import type { GateRule } from "@/core/gate/gate";
import { capitalise } from "../ui/format";
import { Pill, type Tone } from "../ui/pill";

const TONES: Record<GateRule["status"], Tone> = {
  pass: "good",
  fail: "bad",
  waiting: "warn",
  unchecked: "plain",
};

/** A portal's rules, or a gate's. */
export function RuleList({
  rules,
}: {
  rules: (Omit<GateRule, "name"> & { optional?: boolean })[];
}): ReactNode {
  return (
    <ul className="divide-y">
      {rules.map(({ rule, status, measured, optional, details = [] }) => (
        <li
          key={rule}
          className="grid grid-cols-[6rem_1fr] items-baseline gap-x-3 px-4 py-2.5 sm:grid-cols-[6rem_1fr_1fr]"
        >
          <span>
            <Pill tone={optional && status === "fail" ? "warn" : TONES[status]}>{capitalise(status)}</Pill>
          </span>
          <span className="wrap-anywhere font-medium">{rule}</span>
          <span className="wrap-anywhere text-muted max-sm:col-start-2">
            {measured}
            {[...new Set(details)].map((detail) => (
              <span key={detail} className="block text-xs">
                {detail}
              </span>
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}
