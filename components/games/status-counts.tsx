import clsx from "clsx";
import type { ReactNode } from "react";
import type { GameStatus } from "@/core/catalogue/game-status";
import { capitalise, formatCount } from "../ui/format";
import { STATUS_LOOKS, StatusIcon } from "../ui/status";
import { useHydrated } from "../ui/use-hydrated";

const SHOWN: GameStatus[] = [
  "playable",
  "degraded",
  "broken",
  "stale",
  "inconclusive",
  "unchecked",
  "verified",
];

interface Props {
  counts: Record<GameStatus, number>;
  chosen: GameStatus | null;
  onChoose(status: GameStatus | null): void;
}

/** How many games have each status. Each count is also the filter for those games. */
export function StatusCounts({ counts, chosen, onChoose }: Props): ReactNode {
  const hydrated = useHydrated();
  return (
    <div className="grid grid-cols-3 gap-2 sm:gap-3 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
      {SHOWN.filter((status) => status !== "verified" || counts.verified > 0 || chosen === status).map(
        (status) => (
          <button
            key={status}
            type="button"
            disabled={!hydrated}
            aria-pressed={status === chosen}
            onClick={() => onChoose(status === chosen ? null : status)}
            className="card min-w-0 px-3 py-2.5 text-left hover:border-line-strong aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent sm:px-4 sm:py-3"
          >
            <span className="block truncate text-muted max-sm:text-xs">{capitalise(status)}</span>{" "}
            <span className="flex items-center justify-between gap-1 font-semibold text-xl tabular-nums sm:text-2xl">
              {formatCount(counts[status])}
              <span
                className={clsx(
                  "grid size-7 shrink-0 place-items-center rounded-lg",
                  STATUS_LOOKS[status].soft,
                )}
              >
                <StatusIcon status={status} />
              </span>
            </span>
          </button>
        ),
      )}
    </div>
  );
}
