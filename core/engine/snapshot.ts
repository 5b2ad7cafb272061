import { type Box, centerOf, distance } from "../screen/geometry";

/** One element, or one line of text on a canvas. Boxes are in the top viewport's pixels. */
export interface SnapshotNode {
  /** The same in every snapshot, for as long as the element lives. */
  ref: string;
  /** The frame's number, and then each child's index on the way down to the element. */
  path: number[];
  tag: string;
  /** Stated or implied. `text` for plain text, `clickable` for an element that only looks or listens like a button. */
  aria_role: string;
  bbox: Box;
  visible: boolean;
  /** Not scrolled out of the page, or of a box that it is in. */
  in_viewport: boolean;
  /** A click on it would land on something else. */
  covered: boolean;
  text: string;
  /** What names it: its accessible name, and each label. */
  labels: string[];
  /** What only suggests its name: a placeholder, the text before it. */
  hints: string[];
  /** For a label, its field's `ref`. */
  label_for: string | null;
  dataset: Record<string, string>;
  attributes: Record<string, string>;
  /** The `ref` of the dialog, menu or list that it is in. */
  popup: string | null;
  disabled: boolean;
  /** It matches the selector that the snapshot was asked about. */
  matches?: boolean;
  field?: FieldState;
  scroll?: { top: number; max: number };
}

export interface FieldState {
  value: string;
  editable: boolean;
  focused: boolean;
  checked: boolean | null;
  /** Why the page or the browser refuses its value, if one does. */
  complaint: string | null;
  /** The `ref` of its form. */
  form: string | null;
  /** The box that a player takes for the field. A library's real input may be a sliver inside it. */
  frame: Box;
  frameText: string;
  /** Of a native select. */
  options?: string[];
}

export interface Snapshot {
  url: string;
  nodes: SnapshotNode[];
}

/** A line of text that a canvas was told to draw, or that OCR read. */
export function drawnNode(tag: "canvas" | "ocr", text: string, bbox: Box, index: number): SnapshotNode {
  return {
    ref: `${tag} ${text}`,
    path: [tag === "ocr" ? -2 : -1, index],
    tag,
    aria_role: "canvas",
    bbox,
    visible: true,
    in_viewport: true,
    covered: false,
    text,
    labels: [],
    hints: [],
    label_for: null,
    dataset: {},
    attributes: {},
    popup: null,
    disabled: false,
  };
}

export function nameOf(node: SnapshotNode): string {
  return node.labels[0] || node.text || node.hints[0] || "";
}

export function isUsable({ visible, covered, disabled }: SnapshotNode): boolean {
  return visible && !covered && !disabled;
}

/** The length of the path to the deepest element that holds both. */
export function sharedDepth(a: Pick<SnapshotNode, "path">, b: Pick<SnapshotNode, "path">): number {
  const index = a.path.findIndex((part, depth) => b.path[depth] !== part);
  return index < 0 ? a.path.length : index;
}

export function isInside(inner: Pick<SnapshotNode, "path">, outer: Pick<SnapshotNode, "path">): boolean {
  return sharedDepth(outer, inner) === outer.path.length;
}

/** Nearest first: in the tree, and then on the screen. */
export function byNearness(anchor: SnapshotNode): (a: SnapshotNode, b: SnapshotNode) => number {
  const away = (node: SnapshotNode): number => distance(centerOf(node.bbox), centerOf(anchor.bbox));
  return (a, b) => sharedDepth(b, anchor) - sharedDepth(a, anchor) || away(a) - away(b);
}

export function findRef({ nodes }: Snapshot, { ref }: Pick<SnapshotNode, "ref">): SnapshotNode | undefined {
  return nodes.find((node) => node.ref === ref);
}

/** What shows now and did not before. */
export function appeared(before: Snapshot, after: Snapshot): SnapshotNode[] {
  const shown = new Set(before.nodes.filter(({ visible }) => visible).map(({ ref }) => ref));
  return after.nodes.filter(({ visible, ref }) => visible && !shown.has(ref));
}
