import clsx from "clsx";
import { CircleCheck, CircleQuestionMark, type LucideIcon, SquareX } from "lucide-react";
import type { ReactNode } from "react";
import type { EarlierFault } from "@/core/evidence/report";
import { EARLIER_LEAD, EARLIER_WORDS } from "@/core/reporting/words";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";

const LOOKS: Record<EarlierFault["status"], { icon: LucideIcon; tone: string }> = {
  fixed: { icon: CircleCheck, tone: "text-good" },
  "still-there": { icon: SquareX, tone: "text-bad" },
  "not-reached": { icon: CircleQuestionMark, tone: "text-muted" },
};

export function EarlierFaults({ faults = [] }: { faults?: EarlierFault[] }): ReactNode {
  if (faults.length === 0) return null;
  return (
    <Section title="Earlier faults" lead={EARLIER_LEAD}>
      <ul className="card divide-y">
        {faults.map(({ code, message, status }) => {
          const { icon: Icon, tone } = LOOKS[status];
          return (
            <li key={`${code} ${message}`} className="flex flex-wrap gap-x-3 gap-y-1 px-4 py-3">
              <span className={clsx("flex h-5 w-28 shrink-0 items-center gap-1.5 font-medium", tone)}>
                <Icon className="size-4" /> {capitalise(EARLIER_WORDS[status])}
              </span>
              <span className="wrap-anywhere min-w-48 flex-1">
                {message} <code className="text-muted text-xs">{code}</code>
              </span>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
