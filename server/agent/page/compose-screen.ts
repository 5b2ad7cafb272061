import { areaOf, type Box, centerOf, contains, intersect, type Size } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";
import type { FramePlace } from "../driver/driver";
import type { FrameScreen } from "../injected/api";

export interface PlacedScreen {
  screen: FrameScreen;
  place: FramePlace;
  /** From another origin than the page. */
  foreign: boolean;
}

/** Shares of the viewport. Banner ads are smaller than an embedded game. */
const MIN_CANVAS = 0.04;
const MIN_CONTAINER = 0.08;
const MIN_FOREIGN_FRAME = 0.14;
const MOSTLY_VISIBLE = 0.75;

export function placed({ x, y, scale }: FramePlace, box: Box): Box {
  return { x: x + box.x * scale, y: y + box.y * scale, width: box.width * scale, height: box.height * scale };
}

function largestOver(minimum: number, boxes: (Box | null)[]): Box | undefined {
  return boxes
    .flatMap((box) => (box && areaOf(box) >= minimum ? [box] : []))
    .sort((a, b) => areaOf(b) - areaOf(a))[0];
}

/** Joins what each frame shows into one screen. The main frame comes first. */
export function composeScreen(all: PlacedScreen[], size: Size): Screen {
  const viewport: Box = { x: 0, y: 0, ...size };
  const area = areaOf(size);
  const main = all[0]?.screen;
  const isOthers = ({ screen, place, foreign }: PlacedScreen, index: number): boolean =>
    index > 0 &&
    (Boolean(main?.forbidden.some((box) => contains(box, centerOf(place)))) ||
      (foreign && areaOf(place) < MIN_FOREIGN_FRAME * area && !screen.canvas));
  const frames = all.filter((frame, index) => !isOthers(frame, index));
  const boxes = (pick: (screen: FrameScreen) => Box | null): (Box | null)[] =>
    frames.map(({ screen, place }, index) => {
      const box = pick(screen);
      return box && (index === 0 ? box : intersect(placed(place, box), place));
    });

  const canvas = largestOver(
    MIN_CANVAS * area,
    boxes((screen) => screen.canvas),
  );
  const whole =
    canvas ??
    largestOver(
      MIN_CONTAINER * area,
      boxes((screen) => screen.container),
    ) ??
    largestOver(
      MIN_FOREIGN_FRAME * area,
      frames.slice(1).map(({ place }) => place),
    ) ??
    viewport;
  const visible = intersect(whole, viewport);
  const outOfView = visible.height < MOSTLY_VISIBLE * Math.min(whole.height, size.height);
  const margin = Math.max(0, (size.height - whole.height) / 2);
  const listens = (kind: keyof Screen["listens"]): boolean =>
    frames.some(({ screen }) => screen.listens[kind]);

  return {
    title: main?.title ?? "",
    texts: frames.flatMap(({ screen, place }) =>
      screen.texts.map((text) => ({ ...text, box: text.box && placed(place, text.box) })),
    ),
    targets: frames
      .flatMap(({ screen, place }) =>
        screen.targets.map((target) => ({ ...target, box: placed(place, target.box) })),
      )
      .filter(({ box }) => contains(viewport, centerOf(box))),
    forbidden: [
      ...frames.flatMap(({ screen, place }) => screen.forbidden.map((box) => placed(place, box))),
      ...all.filter(isOthers).map(({ place }) => place),
    ],
    surface: areaOf(visible) > 0 ? visible : viewport,
    surfaceKind: canvas ? "canvas" : "dom",
    scrollToSurface:
      outOfView && main ? { x: main.scroll.x, y: Math.round(main.scroll.y + whole.y - margin) } : null,
    listens: {
      keys: listens("keys"),
      presses: listens("presses"),
      moves: listens("moves"),
      wheel: listens("wheel"),
    },
    scroll: main?.scroll ?? { x: 0, y: 0 },
    buttonBelow: main?.buttonBelow ?? null,
    embeds: main?.embeds ?? [],
    hasScripts: frames.some(({ screen }) => screen.hasScripts),
    hasPasswordField: frames.some(({ screen }) => screen.hasPasswordField),
    isTyping: canvas !== undefined && frames.some(({ screen }) => screen.isTyping),
    engine: frames.find(({ screen }) => screen.engine)?.screen.engine ?? null,
  };
}
