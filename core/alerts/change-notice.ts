import { CHANGE_WORDS, type ChangeItem } from "../changes/changes";
import { oneLine } from "../text/text";
import { MAX_LINE, type Notice, type NoticeGame } from "./notice";

const MAX_LINES = 6;

export function changeWords({ kind, value }: ChangeItem): string {
  return oneLine(`${CHANGE_WORDS[kind]}: ${value}`, MAX_LINE);
}

export function changeNotice(
  game: Omit<NoticeGame, "reason" | "outcome">,
  items: ChangeItem[],
  pictureKey: string | null,
): Notice {
  const lines = items.slice(0, MAX_LINES).map(changeWords);
  const more = items.length - lines.length;
  return {
    event: "game.changed",
    tone: "neutral",
    title: `${game.name} has changed`,
    lines: [...lines, ...(more > 0 ? [`and ${more} more`] : []), `Device: ${game.device}`],
    path: `/changes?game=${game.id}`,
    pictureKey,
    incident: null,
    games: [{ ...game, reason: lines[0] ?? "", outcome: null }],
  };
}
