import type { ReactNode } from "react";
import type { GateResult } from "@/core/gate/gate";
import { GatePill } from "../builds/gate-pill";
import { Section } from "../ui/section";
import { RuleList } from "./rule-list";

export function GateRules({
  gate,
  children,
}: {
  gate: GateResult | undefined;
  children?: ReactNode;
}): ReactNode {
  if (!gate) return null;
  return (
    <Section title="Gate" lead={<GatePill status={gate.status} />}>
      <div className="card divide-y">
        <RuleList rules={gate.rules} />
        {children}
      </div>
    </Section>
  );
}
