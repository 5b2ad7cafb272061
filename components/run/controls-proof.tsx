import {
  ChevronRight,
  Keyboard,
  type LucideIcon,
  Mouse,
  MousePointer2,
  MousePointerClick,
  Move,
  Pointer,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Control, ControlKind } from "@/core/evidence/report";
import { capitalise } from "../ui/format";
import { Figure } from "../ui/frame";
import { Section } from "../ui/section";

const KIND_ICONS: Record<ControlKind, LucideIcon> = {
  key: Keyboard,
  click: MousePointerClick,
  drag: Move,
  move: MousePointer2,
  wheel: Mouse,
  touch: Pointer,
};
const CAPTIONS = ["Without the input", "With the input", "The difference, marked"];
const OPEN_AT_FIRST = 2;

interface Props {
  controls: Control[];
  evidenceUrl: string;
  /** What to say when there are none. */
  whenEmpty: string;
}

export function ControlsProof({ controls, evidenceUrl, whenEmpty }: Props): ReactNode {
  return (
    <Section title="Controls" lead="Inputs that were shown to change the game, each with its proof.">
      {controls.length === 0 ? (
        <p className="card px-4 py-3 text-muted">{whenEmpty}</p>
      ) : (
        <ul className="card divide-y">
          {controls.map((control, index) => (
            <li key={`${control.kind} ${control.input}`}>
              <ControlProof control={control} evidenceUrl={evidenceUrl} open={index < OPEN_AT_FIRST} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

function ControlProof({
  control,
  evidenceUrl,
  open,
}: {
  control: Control;
  evidenceUrl: string;
  open: boolean;
}): ReactNode {
  const Icon = KIND_ICONS[control.kind];
  return (
    <details open={open} className="group">
      <summary className="flex list-none items-center gap-3 rounded-xl px-4 py-3">
        <ChevronRight className="size-4 shrink-0 text-muted group-open:rotate-90" />
        <span className="flex shrink-0 items-center gap-1.5 text-muted sm:w-16">
          <Icon className="size-4" />
          {capitalise(control.kind)}
        </span>
        <kbd className="truncate rounded-md border border-line-strong border-b-2 bg-page px-2 py-0.5 font-sans font-semibold">
          {control.input}
        </kbd>
        <span className="ml-auto shrink-0 text-muted">
          <span className="font-semibold text-ink tabular-nums">{Math.round(control.confidence)}%</span> sure
        </span>
      </summary>
      <div className="grid grid-cols-3 gap-2 px-4 pb-4 sm:gap-3">
        {CAPTIONS.map((caption, index) => {
          const path = control.evidence[index];
          return (
            path && (
              <Figure
                key={caption}
                src={`${evidenceUrl}/${path}`}
                subject={control.input}
                caption={caption}
              />
            )
          );
        })}
      </div>
    </details>
  );
}
