import type { Game, RunSummary } from "../api/trpc";

/** The run that gives the game its status: of each device's and each condition's newest verdict, the worst. */
export function latestJudged({ history, devices, status, failingUnder }: Game): RunSummary | undefined {
  const judged = history.filter((run) => run.verdict);
  const latest = devices.map((device) => judged.find((run) => run.device === device));
  return failingUnder[0] ?? latest.find((run) => run?.verdict === status) ?? judged[0];
}

export function latestPicture(game: Game): string | undefined {
  return [latestJudged(game), ...game.history].find((run) => run?.thumbnailUrl)?.thumbnailUrl ?? undefined;
}
