import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Span } from "@/core/catalogue/figures";
import { DAY } from "@/core/values/time";
import type { Game } from "@/db/schema/catalogue";
import { groupFigures } from "@/db/schema/monitoring";

/** A little more than the longest range of each span. */
export const KEPT_MS: Record<Span, number> = { hour: 2 * DAY, day: 91 * DAY };

export type GroupedGame = Pick<Game, "id" | "projectId" | "tags">;

export interface Group {
  projectId: string | null;
  tag: string | null;
}

/** Every choice of project and tag that lets the game through, and that of neither. */
export function groupsOf({ projectId, tags }: GroupedGame): Group[] {
  return [
    { projectId: null, tag: null },
    { projectId, tag: null },
    ...tags.flatMap((tag) => [
      { projectId, tag },
      { projectId: null, tag },
    ]),
  ];
}

export function isOfGroup({ projectId, tag }: { projectId?: string; tag?: string }): SQL | undefined {
  return and(
    projectId ? eq(groupFigures.projectId, projectId) : isNull(groupFigures.projectId),
    tag ? eq(groupFigures.tag, tag) : isNull(groupFigures.tag),
  );
}
