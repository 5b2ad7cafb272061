import type { ReactNode } from "react";
import { formatAge } from "./format";
import { useNow } from "./use-now";

export function TimeAgo({ time }: { time: string }): ReactNode {
  const now = useNow(30_000);
  return (
    <time
      dateTime={time}
      title={now ? new Date(time).toLocaleString() : undefined}
      className="whitespace-nowrap"
    >
      {now ? formatAge(now - Date.parse(time)) : time.slice(0, 10)}
    </time>
  );
}
