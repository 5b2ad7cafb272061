import type { ReactNode } from "react";
import { forWhom } from "@/core/checks/check-plan";
import type { Game } from "../api/trpc";

/** Goes beside a game's status, when that holds only for some players. */
export function ForWhom({ game: { failingUnder } }: { game: Pick<Game, "failingUnder"> }): ReactNode {
  if (failingUnder.length === 0) return null;
  const words = `Only ${forWhom(failingUnder.map(({ condition }) => condition))}`;
  return (
    <span title={words} className="line-clamp-2 whitespace-normal font-medium text-xs">
      {words}
    </span>
  );
}
