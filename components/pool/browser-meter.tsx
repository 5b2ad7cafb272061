import type { ReactNode } from "react";

export function BrowserMeter({ running, capacity }: { running: number; capacity: number }): ReactNode {
  return (
    <div className="space-y-1.5">
      <p className="text-muted">
        <span className="font-semibold text-ink text-xl tabular-nums">{running}</span> of {capacity} browsers
        in use
      </p>
      <div aria-hidden className="h-2 overflow-hidden rounded-full bg-sunken">
        <div
          className="h-full rounded-full bg-accent transition-[width]"
          style={{ width: `${Math.min(100, (100 * running) / (capacity || 1))}%` }}
        />
      </div>
    </div>
  );
}
