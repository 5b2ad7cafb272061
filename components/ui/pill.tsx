import clsx from "clsx";
import type { ReactNode } from "react";

const TONES = {
  plain: "bg-sunken text-muted",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
  accent: "bg-accent-soft text-accent",
};

export type Tone = keyof typeof TONES;

export function Pill({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx("wrap-anywhere rounded-full px-2.5 py-0.5 font-medium text-xs leading-5", TONES[tone])}
    >
      {children}
    </span>
  );
}
