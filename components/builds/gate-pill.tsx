import type { ReactNode } from "react";
import { GATE_WORDS } from "@/core/gate/apply-gate";
import type { GateStatus } from "@/core/gate/gate";
import { Pill, type Tone } from "../ui/pill";

const TONES: Record<GateStatus, Tone> = { passed: "good", failed: "bad", waiting: "warn", unknown: "plain" };

export function GatePill({ status }: { status: GateStatus }): ReactNode {
  return <Pill tone={TONES[status]}>{GATE_WORDS[status]}</Pill>;
}
