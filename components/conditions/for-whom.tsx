import type { ReactNode } from "react";
import { forWhom } from "@/core/checks/check-plan";
import type { Game } from "../api/trpc";

/** Goes beside a game's status, when that holds only for some players or templates. */
export function ForWhom({ game: { failingUnder } }: { game: Pick<Game, "failingUnder"> }): ReactNode {
  if (failingUnder.length === 0) return null;
  const templates = new Set(
    failingUnder.flatMap(({ furtherTemplateName: name }) => (name ? `with ${name}` : [])),
  );
  const parts = [forWhom(failingUnder.map(({ condition }) => condition)), ...templates];
  const words = `Only ${parts.filter(Boolean).join(", and ")}`;
  return (
    <span title={words} className="line-clamp-2 whitespace-normal font-medium text-xs">
      {words}
    </span>
  );
}
