import { firstQuantity } from "@/core/engine/numbers";
import { resolve } from "@/core/engine/resolver";
import { byNearness, type SnapshotNode } from "@/core/engine/snapshot";
import { hasWords, normalise } from "@/core/engine/text-match";
import { centerOf, distance } from "@/core/screen/geometry";
import type { InteractionStep } from "@/core/template/steps";
import { StepError } from "../failure";
import { canvasReader } from "../find";
import type { StepDriver } from "../step-driver";

/** A number this far from its label belongs to something else. */
const MAX_GAP = 250;

/** Looks at the page, and now and then at a canvas's pixels, until it is as expected or time is up. */
async function watch(
  driver: StepDriver,
  selector: string | null,
  holds: (nodes: SnapshotNode[]) => boolean,
): Promise<SnapshotNode[] | null> {
  const readCanvas = canvasReader(driver);
  for (; ; await driver.wait()) {
    const nodes = (await driver.snapshot(selector)).nodes.filter(({ visible }) => visible);
    if (holds(nodes)) return null;
    const withPixels = [...nodes, ...(await readCanvas())];
    if (withPixels.length > nodes.length && holds(withPixels)) return null;
    if (driver.leftMs <= 0) return nodes;
  }
}

export async function expectText(
  driver: StepDriver,
  { text, absent = false }: InteractionStep<"expect_text">,
): Promise<void> {
  const shows = (nodes: SnapshotNode[]): boolean =>
    nodes.some((node) =>
      [node.text, node.tag === "input" ? (node.aria_role === "button" ? node.labels[0] : "") : ""].some(
        (shown) => shown && hasWords(shown, text),
      ),
    );
  const last = await watch(driver, null, (nodes) => shows(nodes) !== absent);
  if (!last) return;
  if (absent) throw new StepError("timeout", `"${text}" is still on the screen.`);
  throw new StepError(
    "not-found",
    `The screen does not show "${text}".`,
    resolve(last, { mode: "click", texts: [text] }).candidates,
  );
}

function numberOf({ field, attributes, text }: SnapshotNode): number | null {
  return firstQuantity(attributes["aria-valuenow"] ?? field?.value ?? text)?.value ?? null;
}

/** A field's value; or the number after the label in its own line; or the nearest line that is a number. */
function numberBy(label: string, nodes: SnapshotNode[]): number | null {
  const field = resolve(nodes, { mode: "input", texts: [label] });
  if (field.node && field.isWhole) return numberOf(field.node);
  const lines = nodes
    .filter(({ text }) => text && hasWords(text, label))
    .sort((a, b) => a.text.length - b.text.length);
  for (const { text } of lines) {
    const [before = "", after = ""] = normalise(text).split(normalise(label));
    const own =
      (/^[^\p{L}]*\d|^\s*x\s*\d/u.test(after) && firstQuantity(after)) ||
      firstQuantity(/[\d.,]+\s*$/.exec(before)?.[0] ?? "");
    if (own) return own.value;
  }
  const [line] = lines;
  const isBeside = ({ text, bbox }: SnapshotNode): boolean =>
    line !== undefined &&
    /^[^\p{L}]*\d/u.test(text) &&
    distance(centerOf(bbox), centerOf(line.bbox)) < MAX_GAP + line.bbox.width / 2;
  const [nearest] = line ? nodes.filter(isBeside).sort(byNearness(line)) : [];
  return nearest ? numberOf(nearest) : null;
}

export async function expectNumber(
  driver: StepDriver,
  step: InteractionStep<"expect_number">,
): Promise<void> {
  const { label = "", selector = null, equals, tolerance = 0 } = step;
  const [least, most] = [
    step.min ?? equals ?? Number.NEGATIVE_INFINITY,
    step.max ?? equals ?? Number.POSITIVE_INFINITY,
  ];
  const read = (nodes: SnapshotNode[]): number | null => {
    const chosen = nodes.find(({ matches }) => matches);
    return selector ? (chosen ? numberOf(chosen) : null) : numberBy(label, nodes);
  };
  const fits = (value: number | null): boolean =>
    value !== null && value >= least - tolerance && value <= most + tolerance;
  const last = await watch(driver, selector, (nodes) => fits(read(nodes)));
  if (!last) return;
  const [name, value] = [selector ?? `"${label}"`, read(last)];
  if (value === null) throw new StepError("not-found", `The screen shows no number for ${name}.`);
  const wanted = least === most ? `${least}` : value < least ? `at least ${least}` : `at most ${most}`;
  throw new StepError("wrong-value", `${name} is ${value}, and should be ${wanted}.`);
}
