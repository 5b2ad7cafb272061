import { nameOf, type SnapshotNode } from "../engine/snapshot";
import { type Box, centerOf, distance } from "../screen/geometry";
import type { StepOutcome } from "./outcome";

const MAX_OTHERS = 80;
const MAX_TEXT = 80;
const MARKS = /^(id|name|type|href|class)$/;

/** How one thing on the screen looked. */
export interface Look {
  text: string;
  role: string;
  tag: string;
  /** Its attributes, as `name=value`, and each of its classes. */
  marks: string[];
  box: Box;
  path: string;
}

/** What a step found on a run where it passed. */
export interface Sighting extends StepOutcome {
  /** Null for a click on a place where nothing stood. */
  target: Look | null;
  /** A few pixels of the target, in base 64. */
  picture: string | null;
  /** What else could be read or used, nearest first. */
  others: Look[];
  /** The fallback's text or selector, if that is what found it. */
  via?: string;
}

/** Each is under its step's name, from `distinctNames`. */
export type Sightings = Record<string, Sighting>;

/** A field's own text is its value, and not its name. */
export function wordsFor(node: SnapshotNode): string {
  return node.field ? node.labels[0] || node.hints[0] || "" : nameOf(node);
}

export function lookOf(node: SnapshotNode): Look {
  const { attributes, dataset, bbox, path } = node;
  const marks = [
    ...Object.entries(attributes).flatMap(([name, value]) =>
      name === "class"
        ? value.split(" ").map((one) => `.${one}`)
        : MARKS.test(name)
          ? [`${name}=${value}`]
          : [],
    ),
    ...Object.entries(dataset).map(([name, value]) => `data-${name}=${value}`),
  ];
  const [x = 0, y = 0, width = 0, height = 0] = [bbox.x, bbox.y, bbox.width, bbox.height].map(Math.round);
  return {
    text: wordsFor(node).slice(0, MAX_TEXT),
    role: node.aria_role,
    tag: node.tag,
    marks: marks.slice(0, 16).map((mark) => mark.slice(0, MAX_TEXT)),
    box: { x, y, width, height },
    path: path.join(),
  };
}

export function markOf({ marks }: Look, name: string): string | undefined {
  return marks.find((mark) => mark.startsWith(`${name}=`))?.slice(name.length + 1);
}

export function isControl({ aria_role: role }: Pick<SnapshotNode, "aria_role">): boolean {
  return !/^(text|generic|dialog|alertdialog|alert|grid|menu)$/.test(role);
}

export function sightingOf(target: SnapshotNode | null, nodes: SnapshotNode[]): Sighting {
  const away = (node: SnapshotNode): number =>
    Number(!isControl(node)) * 1e6 + (target ? distance(centerOf(node.bbox), centerOf(target.bbox)) : 0);
  const others = nodes
    .filter((node) => node.visible && node !== target && node.tag !== "html")
    .sort((a, b) => away(a) - away(b))
    .slice(0, MAX_OTHERS);
  return { target: target && lookOf(target), picture: null, others: others.map(lookOf), ledTo: [] };
}
