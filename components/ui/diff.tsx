import clsx from "clsx";
import type { ReactNode } from "react";

const LOOKS: Record<string, string> = {
  "+": "bg-good-soft text-good",
  "-": "bg-bad-soft text-bad",
  "@": "text-muted",
};

export function Diff({ lines }: { lines: string[] }): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border bg-card py-1 font-mono text-ink text-xs leading-5">
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
        <div key={index} className={clsx("wrap-anywhere whitespace-pre-wrap px-3", LOOKS[line.charAt(0)])}>
          {line}
        </div>
      ))}
    </div>
  );
}
