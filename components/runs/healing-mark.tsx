import type { ReactNode } from "react";
import { NEEDS_REVIEW } from "@/core/patches/status";
import type { RunSummary } from "../api/trpc";
import { Pill } from "../ui/pill";

export function HealingMark({ run }: { run: Pick<RunSummary, "healed" | "findingCodes"> }): ReactNode {
  if (run.healed) return <Pill tone="accent">Healed</Pill>;
  return run.findingCodes.includes(NEEDS_REVIEW) && <Pill tone="warn">Needs review</Pill>;
}
