import type { Game, RunSummary } from "../api/trpc";

/** The newest run with a verdict, which is the game's state while another run is under way. */
export function latestJudged(game: Game): RunSummary | undefined {
  return game.history.find((run) => run.verdict);
}

export function latestPicture(game: Game): string | undefined {
  return game.history.find((run) => run.thumbnailUrl)?.thumbnailUrl ?? undefined;
}
