import { firstQuantity } from "./numbers";
import { isInside, type SnapshotNode } from "./snapshot";

const MAX_RESULT_LENGTH = 300;
const PRICE = /\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?(?:\p{Sc}|円|\b(?:USD|EUR|GBP|JPY)\b)/u;

/** The rows of the largest list among these nodes: siblings that are built alike, each as one line of text. */
export function listedRows(nodes: SnapshotNode[]): string[] {
  const texts: SnapshotNode[] = [];
  for (const node of nodes) {
    const last = texts.at(-1);
    if (node.text && node.tag !== "th" && node.aria_role !== "canvas" && !(last && isInside(node, last)))
      texts.push(node);
  }
  const lists = new Map<string, Map<number, SnapshotNode[]>>();
  for (const node of texts) {
    for (const [depth, child] of node.path.entries()) {
      const parent = node.path.slice(0, depth).join();
      const rows = lists.get(parent) ?? new Map<number, SnapshotNode[]>();
      const row = rows.get(child) ?? [];
      row.push(node);
      lists.set(parent, rows.set(child, row));
    }
  }
  const lengthOf = (rows: SnapshotNode[][]): number =>
    rows.flat().reduce((sum, { text }) => sum + text.length, 0);
  const alike = [...lists.values()].flatMap((rows) => {
    const shapes = new Map<string, SnapshotNode[][]>();
    for (const row of rows.values()) {
      const shape = `${row[0]?.tag} ${row[0]?.path.length} ${row[0]?.attributes.class}`;
      shapes.set(shape, [...(shapes.get(shape) ?? []), row]);
    }
    // The cells of one row are alike too, but lie side by side, and hold less.
    return [...shapes.values()].filter((group) => group.length > 1);
  });
  const [best = texts.length > 0 ? [texts] : []] = alike.sort((a, b) => lengthOf(b) - lengthOf(a));
  return best.map((row) =>
    row
      .map(({ text }) => text)
      .join(" ")
      .slice(0, MAX_RESULT_LENGTH),
  );
}

export function priceIn(text: string): number | null {
  return firstQuantity(PRICE.exec(text.normalize("NFKC"))?.[0] ?? "")?.value ?? null;
}
