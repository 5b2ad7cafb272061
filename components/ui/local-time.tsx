import type { ReactNode } from "react";
import { formatMoment } from "./format";
import { useHydrated } from "./use-hydrated";

/** A date and time on the reader's clock, which only their browser knows. */
export function LocalTime({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} className="whitespace-nowrap">
      {useHydrated() ? formatMoment(time) : time.slice(0, 10)}
    </time>
  );
}
