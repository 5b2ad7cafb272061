import type { Reached, ScreenMap } from "@/core/evidence/report";
import { CodeShare } from "@/core/tour/code-share";
import type { Journal } from "../journal/journal";
import type { GamePage } from "../page/game-page";

const MAX_SCREENS = 12;

/** What a tour has got to. */
export class TourNotes {
  readonly reached = new Set<Reached>();
  readonly map: ScreenMap = { screens: [], moves: [] };
  /** The game's own expressions that have given a value. */
  readonly answered = new Set<string>();
  /** The label of the screen that the game is on. */
  here = "";

  constructor(
    private readonly journal: Journal,
    /** The addresses of the game's own scripts; null if its code is not in them. */
    private readonly isOwnScript: ((url: string) => boolean) | null,
    readonly code = new CodeShare(),
  ) {}

  /** Gives how many functions have run some part for the first time. */
  async takeCode({ tab }: GamePage): Promise<number> {
    const { isOwnScript } = this;
    if (!isOwnScript) return 0;
    const runs = await tab.answer(tab.page.meters.takeCodeRun());
    return this.code.add(runs.filter(({ url }) => isOwnScript(url)));
  }

  /** The game has come from the last screen to this one, by these means. */
  async see(label: string, { page }: { page: Pick<GamePage, "picture"> }, by = "Play on"): Promise<void> {
    const { screens, moves } = this.map;
    const indexOf = (name: string): number => screens.findIndex((screen) => screen.label === name);
    if (indexOf(label) < 0 && screens.length < MAX_SCREENS) {
      const picture = await page.picture();
      const isNew = screens.some((screen) => screen.label === "Play");
      screens.push({
        label,
        picture: isNew ? this.journal.addFrame(picture, label) : this.journal.album.save(picture),
      });
    }
    const [from, to] = [indexOf(this.here), indexOf(label)];
    const isKnown = moves.some((move) => move.from === from && move.to === to);
    if (from >= 0 && to >= 0 && from !== to && !isKnown) moves.push({ from, to, label: by });
    this.here = label;
  }
}
