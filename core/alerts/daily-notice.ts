import { type OwnCells, playsIn, sortByCell } from "../catalogue/own-columns";
import { oneLine, plural } from "../text/text";
import { LISTED_GAMES, type Notice, type NoticeGame, OF_NO_INCIDENT } from "./notice";

/** Three lists of such lines fit the shortest message that a chat takes. */
const LINES_A_LIST = 6;
const LINE_LENGTH = 140;

export type Day = Record<"broke" | "recovered" | "changed", NoticeGame[]> & { stillBroken: number };

/** Each game once in a list, the most played first. */
export function dailyNotice({ stillBroken, ...day }: Day, cells: Map<string, OwnCells>): Notice {
  const ranked = (games: NoticeGame[]): NoticeGame[] =>
    sortByCell([...new Map(games.map((game) => [game.id, game])).values()], ({ id }) =>
      playsIn(cells.get(id)),
    );
  const lists = { Broke: ranked(day.broke), Recovered: ranked(day.recovered), Changed: ranked(day.changed) };
  const filled = Object.entries(lists).filter(([, games]) => games.length > 0);
  const lineOf = (what: string, { id, name, reason, outcome }: NoticeGame): string => {
    const plays = playsIn(cells.get(id));
    return oneLine(
      `${what}: ${name}${plays ? ` (${plays})` : ""}.${outcome ? "" : ` ${reason}`}`,
      LINE_LENGTH,
    );
  };
  const lines = filled.flatMap(([what, games]) => [
    ...games.slice(0, LINES_A_LIST).map((game) => lineOf(what, game)),
    ...(games.length > LINES_A_LIST ? [`and ${games.length - LINES_A_LIST} more`] : []),
  ]);
  const counts = filled.map(([what, games]) => `${games.length} ${what.toLowerCase()}`);
  return {
    ...OF_NO_INCIDENT,
    event: "daily",
    tone: lists.Broke.length > 0 ? "bad" : "neutral",
    title: `Daily digest: ${counts.join(", ") || "nothing broke, recovered or changed"}`,
    lines: [...lines, `In an open incident as broken: ${plural(stillBroken, "game")}.`],
    path: lists.Broke.length === 0 && lists.Changed.length > 0 ? "/changes" : "/incidents",
    games: filled.flatMap(([, games]) => games).slice(0, LISTED_GAMES),
  };
}
