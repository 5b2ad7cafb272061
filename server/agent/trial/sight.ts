import type { ScreenSummary } from "@/core/evidence/evidence";
import { areaOf, type Box, centerOf, contains, intersect } from "@/core/screen/geometry";
import type { Screen, ScreenText } from "@/core/screen/screen";
import { isForMessages, isSideControl, saysLoading } from "@/core/screen/vocabulary";
import type { Journal } from "../journal/journal";
import { composeScreen } from "../page/compose-screen";
import { cellBox, type Difference } from "../vision/difference";
import { readText } from "../vision/ocr";
import { isBlank, isNewScene, type Picture, palette, paletteDistance } from "../vision/picture";
import type { Prober } from "./prober";

const MAX_LINES = 60;
/** Scenes whose colours are closer than this are remembered as one. */
const SAME_SCENE = 0.1;
const OTHER_SCENE = 0.3;
const MAX_ICON_AREA = 80 * 80;
const BARE_SCORES = 3;
const MAX_SCORE_LINES = 3;

export function summarise(screen: Screen): ScreenSummary {
  const linesWhere = (test: (box: Box) => boolean): string[] =>
    [...new Set(screen.texts.filter(({ box }) => box && test(box)).map(({ text }) => text))].slice(
      0,
      MAX_LINES,
    );
  return {
    title: screen.title,
    lines: linesWhere(() => true),
    beside: linesWhere((box) => screen.surfaceKind === "canvas" && !contains(screen.surface, centerOf(box))),
    hasCanvas: screen.surfaceKind === "canvas",
    listens: Object.values(screen.listens).some(Boolean),
    hasPasswordField: screen.hasPasswordField,
    hasField: screen.targets.some((target) => target.role === "field" && !isForMessages(target)),
    embeds: screen.embeds,
  };
}

/** What the played page shows now, and what it has shown. */
export class Sight {
  screen: Screen = composeScreen([], { width: 0, height: 0 });
  last: Picture | null = null;
  isBlank = false;
  readonly pictures = { seen: 0, blank: 0, blankFrames: 0 };
  /** The latest moment at which a picture showed anything. */
  private inkedUntil = 0;
  /** The texts of the latest pictures in a row that showed nothing else. */
  private readonly bareScores = new Set<string>();
  private readonly scenes: Float32Array[] = [];
  /** Read from the present scene's pixels; null until that has been done. */
  private recognised: ScreenText[] | null = null;
  private recognisedIn: Picture | null = null;

  constructor(
    private readonly prober: () => Prober,
    private readonly journal: Journal,
    private readonly onRead: (screen: Screen) => void,
  ) {}

  async read(): Promise<Screen> {
    const screen = await this.prober().page.tab.readScreen();
    this.screen = { ...screen, texts: [...screen.texts, ...(this.recognised ?? [])] };
    this.onRead(this.screen);
    return this.screen;
  }

  async picture(): Promise<Picture> {
    const picture = await this.prober().picture();
    this.note(picture, this.screen);
    return picture;
  }

  get showsOnlyScore(): boolean {
    return this.bareScores.size >= BARE_SCORES;
  }

  private noteBareScore(picture: Picture, { surface, surfaceKind, texts }: Screen): void {
    const lines = texts.filter(
      ({ box, source }) => source !== "ocr" && box && areaOf(intersect(box, surface)) > 0,
    );
    // A canvas's last few texts are all kept, so one score may be there several times.
    const kinds = new Set(lines.map(({ text }) => text.replace(/\d+/g, "")));
    const isScore =
      lines.length > 0 &&
      kinds.size <= MAX_SCORE_LINES &&
      lines.every(({ text }) => /\d/.test(text) && !saysLoading(text) && !/%/.test(text));
    // The number may have grown since it was read.
    const boxes = lines.flatMap(({ box }) =>
      box ? [{ x: box.x - 40, y: box.y - 8, width: box.width + 80, height: box.height + 16 }] : [],
    );
    if (surfaceKind === "canvas" && isScore && isBlank(picture, surface, boxes))
      this.bareScores.add(lines.map(({ text }) => text).join());
    else this.bareScores.clear();
  }

  note(picture: Picture, screen: Screen): void {
    const { surface } = screen;
    this.noteBareScore(picture, screen);
    this.last = picture;
    // A splash screen may end by itself at any moment, and its words with it.
    if (this.recognisedIn && isNewScene(this.recognisedIn, picture, surface)) this.forgetScene();
    // A mute button over an empty canvas is no picture of the game.
    const icons = screen.targets.filter(
      ({ hint, box }) => areaOf(box) < MAX_ICON_AREA && isSideControl(hint),
    );
    this.isBlank = isBlank(
      picture,
      surface,
      icons.map(({ box }) => box),
    );
    this.pictures.seen++;
    this.pictures.blank += Number(this.isBlank);
    const { frames } = this.prober().page.history;
    if (!this.isBlank) this.inkedUntil = Math.max(frames, this.inkedUntil);
    this.pictures.blankFrames = Math.max(0, frames - this.inkedUntil);
    const colours = palette(picture, surface);
    if (this.scenes.every((scene) => paletteDistance(scene, colours) > SAME_SCENE)) this.scenes.push(colours);
    this.journal.show(picture);
  }

  /** Whether this page's last picture looks like nothing that the other ever showed, or the other has gone blank. */
  isBeyond(other: Sight): boolean {
    if (!this.last || this.isBlank) return false;
    if (other.isBlank || other.pictures.seen === 0) return true;
    const colours = palette(this.last, this.screen.surface);
    return other.scenes.every((scene) => paletteDistance(scene, colours) > OTHER_SCENE);
  }

  forgetScene(): void {
    this.recognised = null;
    this.recognisedIn = null;
  }

  /** Words that were read from pixels cannot be trusted once most of those pixels have changed. */
  forgetTextUnder(changed: Difference): void {
    const { recognisedIn } = this;
    if (!recognisedIn) return;
    const cells = [...changed.keys()].map((cell) => cellBox(cell, recognisedIn));
    const isCovered = (box: Box): boolean =>
      cells.reduce((sum, cell) => sum + areaOf(intersect(cell, box)), 0) > areaOf(box) / 2;
    if (this.recognised?.some(({ box }) => box && isCovered(box))) this.forgetScene();
  }

  get hasRecognised(): boolean {
    return this.recognised !== null;
  }

  /** Reads text that is part of the picture. It is slow, so it is done only when other ways have failed. */
  async recognise(): Promise<void> {
    this.journal.doing("Reading the text in the picture", "thinking");
    const picture = await this.picture();
    this.recognised = this.isBlank ? [] : await readText(picture, this.screen.surface).catch(() => []);
    this.recognisedIn = picture;
    await this.read();
  }
}
