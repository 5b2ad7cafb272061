import clsx from "clsx";
import type { ReactNode } from "react";
import { VERDICTS, type Verdict } from "@/core/report";
import type { Game } from "../api/trpc";
import { capitalise } from "../ui/format";
import { STATUS_LOOKS, StatusIcon } from "../ui/status";
import { latestJudged } from "./latest";

interface Props {
  games: Game[];
  chosen: Verdict | undefined;
  onChoose(verdict: Verdict | undefined): void;
}

/** How many games have each verdict. Each count is also the filter for those games. */
export function VerdictCounts({ games, chosen, onChoose }: Props): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      {VERDICTS.map((verdict) => (
        <button
          key={verdict}
          type="button"
          aria-pressed={verdict === chosen}
          onClick={() => onChoose(verdict === chosen ? undefined : verdict)}
          className="card flex items-center justify-between gap-2 px-4 py-3 text-left hover:border-line-strong aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent"
        >
          <span>
            <span className="block text-muted">{capitalise(verdict)}</span>{" "}
            <span className="block font-semibold text-2xl tabular-nums">
              {games.filter((game) => latestJudged(game)?.verdict === verdict).length}
            </span>
          </span>
          <span
            className={clsx("grid size-9 shrink-0 place-items-center rounded-lg", STATUS_LOOKS[verdict].soft)}
          >
            <StatusIcon status={verdict} className="size-5" />
          </span>
        </button>
      ))}
    </div>
  );
}
