import clsx from "clsx";
import { Check, CircleDashed, LoaderCircle, type LucideIcon, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise, formatDuration } from "../ui/format";
import type { PhaseState } from "./progress-state";

const LOOKS: Record<PhaseState["status"], { icon: LucideIcon; tone: string; word: string }> = {
  waiting: { icon: CircleDashed, tone: "bg-sunken text-muted", word: "Waiting" },
  running: { icon: LoaderCircle, tone: "bg-accent-soft text-accent", word: "Under way" },
  completed: { icon: Check, tone: "bg-good-soft text-good", word: "Done" },
  failed: { icon: X, tone: "bg-bad-soft text-bad", word: "Failed" },
  skipped: { icon: Minus, tone: "bg-sunken text-muted", word: "Skipped" },
};

export function PhaseSteps({ phases }: { phases: PhaseState[] }): ReactNode {
  return (
    <ol aria-label="Phases" className="grid grid-cols-2 gap-px border-t bg-line sm:grid-cols-4">
      {phases.map(({ name, status, attempts, durationMs }) => {
        const { icon: Icon, tone, word } = LOOKS[status];
        const notes = [word, durationMs && formatDuration(durationMs), attempts > 1 && `${attempts} tries`];
        return (
          <li
            key={name}
            aria-current={status === "running" && "step"}
            className="flex items-center gap-3 bg-card px-4 py-3 sm:px-5"
          >
            <span className={clsx("grid size-7 shrink-0 place-items-center rounded-full", tone)}>
              <Icon className={clsx("size-4", status === "running" && "motion-safe:animate-spin")} />
            </span>
            <span>
              <span className="block font-medium">{capitalise(name)}</span>{" "}
              <span className="block text-muted text-xs">{notes.filter(Boolean).join(" · ")}</span>
            </span>
          </li>
        );
      })}
    </ol>
  );
}
