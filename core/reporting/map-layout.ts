import { Graph, layout } from "@dagrejs/dagre";
import type { ScreenMap } from "../evidence/report";
import type { Box, Point, Size } from "../screen/geometry";
import { oneLine } from "../text/text";

const MAX_SCREENS = 16;
const PICTURE = { width: 136, height: 102 };
const CAPTION_HEIGHT = 22;
const MAX_CAPTION = 20;
const MAX_LABEL = 20;
const MAX_LABELS = 3;
/** Of the 12-pixel type in which both pages set the map. Nothing here can measure text. */
const LETTER_WIDTH = 6.8;
const LINE_HEIGHT = 15;
const HEAD = { length: 9, halfWidth: 4.5 };
const MARGIN = 8;
/** Past this, a map would not fit either page without scrolling sideways. */
const WIDEST = 1200;

/** One line of text, centred on its point. */
interface Label extends Point {
  text: string;
}

export interface MapLayout extends Size {
  screens: { index: number; box: Box; picture: string | null; title: string; caption: Label }[];
  /** `line` and `head` are SVG paths. */
  arrows: { id: string; line: string; head: string; labels: Label[] }[];
  /** Each move as a sentence, whole, for those who cannot see the picture. */
  words: string[];
}

interface Arrow {
  from: number;
  to: number;
  texts: string[];
}

/** One arrow for all the moves from one screen to another. */
function arrowsOf(moves: ScreenMap["moves"]): Arrow[] {
  const ends = new Map(moves.map(({ from, to }) => [`${from} ${to}`, { from, to }]));
  return [...ends.values()].map(({ from, to }) => {
    const labels = new Set(
      moves.filter((move) => move.from === from && move.to === to).map(({ label }) => label),
    );
    const texts = [...labels].map((label) => oneLine(label, MAX_LABEL));
    const more = `and ${texts.length - MAX_LABELS + 1} more`;
    return { from, to, texts: texts.length > MAX_LABELS ? [...texts.slice(0, MAX_LABELS - 1), more] : texts };
  });
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A smooth curve through every point, since a label lies on one. */
function lineThrough(points: Point[]): string {
  const handle = (index: number, way: 1 | -1, reach: number): string => {
    const point = points[index] as Point;
    const [before = point, after = point] = [points[index - 1], points[index + 1]];
    const share = (way * reach) / (distance(before, after) || 1);
    return at({ x: point.x + (after.x - before.x) * share, y: point.y + (after.y - before.y) * share });
  };
  const parts = points.map((point, index) => {
    const last = points[index - 1];
    if (!last) return `M${at(point)}`;
    const reach = distance(last, point) / 3;
    return `C${handle(index - 1, 1, reach)} ${handle(index, -1, reach)} ${at(point)}`;
  });
  return parts.join("");
}

function headAt(points: Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const corner = (side: number): Point => ({
    x: tip.x - HEAD.length * Math.cos(angle) + side * Math.sin(angle),
    y: tip.y - HEAD.length * Math.sin(angle) - side * Math.cos(angle),
  });
  return `M${at(tip)}L${at(corner(HEAD.halfWidth))}L${at(corner(-HEAD.halfWidth))}Z`;
}

/** Places a run's screens and the inputs between them: across, or down if that fits better. Null if it has none. */
export function layOutMap(map: ScreenMap | undefined): MapLayout | null {
  if (!map?.screens.length) return null;
  const across = layOut(map, "LR");
  const down = across.width > WIDEST ? layOut(map, "TB") : across;
  return down.width < across.width ? down : across;
}

function layOut(map: ScreenMap, rankdir: "LR" | "TB"): MapLayout {
  const screens = map.screens.slice(0, MAX_SCREENS);
  const moves = map.moves.filter(({ from, to }) => screens[from] && screens[to]);
  const arrows = arrowsOf(moves);
  const between = arrows.filter(({ from, to }) => from !== to);
  // A move that stays on its screen is written under it, where a loop would cross other arrows.
  const staying = (index: number): Arrow | undefined =>
    arrows.find(({ from, to }) => from === index && to === index);

  const graph = new Graph();
  graph.setGraph({ rankdir, nodesep: 20, edgesep: 14, ranksep: 36, marginx: MARGIN, marginy: MARGIN });
  for (const index of screens.keys()) {
    const height = PICTURE.height + CAPTION_HEIGHT + (staying(index)?.texts.length ?? 0) * LINE_HEIGHT;
    graph.setNode(String(index), { width: PICTURE.width + MARGIN, height: height + MARGIN });
  }
  for (const { from, to, texts } of between) {
    const width = Math.max(...texts.map(({ length }) => length)) * LETTER_WIDTH;
    graph.setEdge(String(from), String(to), { width, height: texts.length * LINE_HEIGHT, labelpos: "c" });
  }
  layout(graph);

  const boxOf = (index: number): Box => {
    const { x, y, height } = graph.node(String(index));
    return { x: x - PICTURE.width / 2, y: y - (height - MARGIN) / 2, ...PICTURE };
  };
  const under = ({ x, y, width, height }: Box, offset: number): Point => ({
    x: x + width / 2,
    y: y + height + offset,
  });
  const stacked = (texts: string[], { x, y }: Point): Label[] =>
    texts.map((text, row) => ({ text, x, y: y + row * LINE_HEIGHT }));
  const { width = 0, height = 0 } = graph.graph();
  return {
    width: Math.ceil(width),
    height: Math.ceil(height),
    screens: screens.map(({ label, picture }, index) => ({
      index,
      box: boxOf(index),
      picture,
      title: label,
      caption: { text: oneLine(label, MAX_CAPTION), ...under(boxOf(index), CAPTION_HEIGHT / 2 + 1) },
    })),
    arrows: arrows.map(({ from, to, texts }) => {
      const id = `${from} ${to}`;
      if (from === to) {
        const first = under(boxOf(from), CAPTION_HEIGHT + LINE_HEIGHT / 2);
        return {
          id,
          line: "",
          head: "",
          labels: stacked(
            texts.map((text) => `↻ ${text}`),
            first,
          ),
        };
      }
      const { points, x, y } = graph.edge(String(from), String(to));
      const first = { x, y: y - ((texts.length - 1) * LINE_HEIGHT) / 2 };
      return { id, line: lineThrough(points), head: headAt(points), labels: stacked(texts, first) };
    }),
    words: moves.map(({ from, to, label }) => `${screens[from]?.label} → ${screens[to]?.label}: ${label}`),
  };
}
