import { oneLine } from "../text/text";
import { MAX_LINE, type Notice, type NoticeGame, type NoticePatch, type PatchNews } from "./notice";

const NAMED_PATCHES = 5;

const WORDING: Record<PatchNews, { title: string; advice: string }> = {
  "patch.proposed": {
    title: "has a patch to review",
    advice: "The game is not broken. It shows as stale until the patch is approved or rejected.",
  },
  "patch.blocked": {
    title: "has a patch that was blocked",
    advice: "It was not tried. If it is right, make the change in the template.",
  },
  "patch.reverted": {
    title: "had a patch that made runs worse",
    advice: "It has been reverted, and will not be tried again.",
  },
};

interface News {
  template: { name: string; gameCount: number };
  patches: NoticePatch[];
  /** The one whose run brought this about. */
  game: NoticeGame;
  pictureKey: string | null;
}

export function patchNotice(event: PatchNews, { template, patches, game, pictureKey }: News): Notice {
  const { title, advice } = WORDING[event];
  const lines = [
    ...patches.slice(0, NAMED_PATCHES).map(({ summary, reason }) => `${summary}. ${reason}`),
    `Seen in ${game.name}, on ${game.device}.`,
    advice,
  ];
  if (template.gameCount > 1)
    lines.push(`${template.gameCount} games use this template. This one message is for all of them.`);
  return {
    event,
    tone: "neutral",
    title: oneLine(`${template.name} ${title}`, MAX_LINE),
    lines: lines.map((line) => oneLine(line, MAX_LINE)),
    path: patches.length === 1 ? `/patches/${patches[0]?.id}` : "/patches",
    pictureKey,
    incident: null,
    games: [game],
    patches,
  };
}
