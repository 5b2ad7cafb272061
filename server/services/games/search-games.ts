import { and, arrayContains, count, desc, eq, ilike, or, type SQL, sql } from "drizzle-orm";
import { MAX_GAMES_AT_ONCE } from "@/core/limits";
import { type Game, games } from "@/db/schema/catalogue";
import { containing, olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 50;
const byName = [sql`lower(${games.name})`, games.id];

export interface GameFilter {
  /** Words that must all be in the name, the address or a tag. */
  search?: string;
  projectId?: string;
  tag?: string;
}

export interface CataloguePage {
  games: Game[];
  total: number;
  /** From 1. A page past the end gives the last one. */
  page: number;
  pageSize: number;
}

function matching({ search = "", projectId, tag }: GameFilter): SQL | undefined {
  const words = search.split(/\s+/).filter(Boolean).map(containing);
  const tags = sql`array_to_string(${games.tags}, ' ')`;
  return and(
    ...words.map((word) =>
      or(ilike(games.name, word), ilike(games.target, word), sql`${tags} ilike ${word}`),
    ),
    projectId ? eq(games.projectId, projectId) : undefined,
    tag ? arrayContains(games.tags, [tag]) : undefined,
  );
}

/** By name, in numbered pages. */
export function searchGames(scope: Scope, filter: GameFilter, wanted: number): Promise<CataloguePage> {
  return inScope(scope, async (tx) => {
    const total = await tx.$count(games, matching(filter));
    const page = Math.max(1, Math.min(wanted, Math.ceil(total / PAGE_SIZE)));
    const rows = await tx
      .select()
      .from(games)
      .where(matching(filter))
      .orderBy(...byName)
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE);
    return { games: rows, total, page, pageSize: PAGE_SIZE };
  });
}

/** Newest first, by cursor, so that a script which adds or deletes games as it goes misses none. */
export function pageGames(
  scope: Scope,
  { limit, cursor, ...filter }: GameFilter & PageRequest,
): Promise<Page<Game>> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ row: games, position: positionOf(games) })
      .from(games)
      .where(and(matching(filter), olderThan(games, cursor)))
      .orderBy(desc(games.createdAt), desc(games.id))
      .limit(limit + 1);
    return pageOf(rows, limit);
  });
}

export async function matchingIds(scope: Scope, filter: GameFilter): Promise<string[]> {
  const rows = await inScope(scope, (tx) =>
    tx
      .select({ id: games.id })
      .from(games)
      .where(matching(filter))
      .orderBy(...byName)
      .limit(MAX_GAMES_AT_ONCE),
  );
  return rows.map(({ id }) => id);
}

export function listTags(scope: Scope): Promise<{ tag: string; games: number }[]> {
  return inScope(scope, (tx) =>
    tx
      .select({ tag: sql<string>`tag`, games: count() })
      .from(sql`${games}, unnest(${games.tags}) tag`)
      .groupBy(sql`tag`)
      .orderBy(sql`tag`),
  );
}
