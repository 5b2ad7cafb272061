import { desc, eq } from "drizzle-orm";
import { type Game, games, projects } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { type RunSummary, summarise, summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";
import { sampleOf } from "./targets";

const HISTORY_LENGTH = 20;

export interface GameView extends Game {
  projectName: string;
  isSample: boolean;
  /** The latest runs, newest first. */
  history: RunSummary[];
}

/** The workspace's games, newest first. */
export function listGames(scope: Scope): Promise<GameView[]> {
  return selectGames(scope);
}

export async function getGame(scope: Scope, gameId: string): Promise<GameView> {
  return found(await selectGames(scope, gameId), "game");
}

function selectGames(scope: Scope, gameId?: string): Promise<GameView[]> {
  const wanted = gameId ? eq(games.id, gameId) : undefined;
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ game: games, projectName: projects.name })
      .from(games)
      .innerJoin(projects, eq(projects.id, games.projectId))
      .where(wanted)
      .orderBy(desc(games.createdAt));
    const latest = tx
      .select(summaryColumns)
      .from(runs)
      .where(eq(runs.gameId, games.id))
      .orderBy(desc(runs.createdAt))
      .limit(HISTORY_LENGTH)
      .as("latest");
    const recent = await tx
      .select()
      .from(games)
      .crossJoinLateral(latest)
      .where(wanted)
      .orderBy(desc(latest.createdAt));

    const views = new Map<string, GameView>();
    for (const { game, projectName } of rows) {
      views.set(game.id, {
        ...game,
        projectName,
        isSample: sampleOf(game.target) !== undefined,
        history: [],
      });
    }
    for (const { latest: run } of recent) views.get(run.gameId)?.history.push(summarise(run));
    return [...views.values()];
  });
}
