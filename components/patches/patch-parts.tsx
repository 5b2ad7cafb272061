import type { ReactNode } from "react";
import type { Patch, PatchType, Risk } from "@/core/healing/patch";
import type { PatchStatus } from "@/core/patches/status";
import { Figure } from "../ui/frame";
import { Pill } from "../ui/pill";
import { PATCH_STATES, percent, RISK_TONES, TYPE_NAMES } from "./patch-words";

interface Marked {
  status: PatchStatus;
  type: PatchType;
  risk: Risk;
  confidence: number;
}

export function PatchMarks({ status, type, risk, confidence }: Marked): ReactNode {
  const [state, tone] = PATCH_STATES[status];
  return (
    <p className="flex flex-wrap items-center gap-1.5">
      <Pill tone={tone}>{state}</Pill>
      <Pill>{TYPE_NAMES[type]}</Pill>
      <Pill tone={RISK_TONES[risk]}>Risk {risk}</Pill>
      <Pill>Confidence {percent(confidence)}</Pill>
    </p>
  );
}

interface Pictured {
  evidence: Patch["evidence"];
  evidenceUrl: string;
  subject: string;
}

export function PatchPictures({ evidence: { before, after }, evidenceUrl, subject }: Pictured): ReactNode {
  return (
    <div className="grid grid-cols-2 content-start gap-3 empty:hidden">
      {before && (
        <Figure src={`${evidenceUrl}/${before}`} caption="Before: the step fails" subject={subject} />
      )}
      {after && <Figure src={`${evidenceUrl}/${after}`} caption="After: it has passed" subject={subject} />}
    </div>
  );
}
