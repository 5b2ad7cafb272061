import { firstQuantity, inUnitOf, type Quantity, readQuantity } from "@/core/engine/numbers";
import { byNearness, isInside, nameOf, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { normalise, spacedName } from "@/core/engine/text-match";
import { StepError } from "../failure";
import type { StepDriver } from "../step-driver";
import { chooseIn } from "./choose-option";
import {
  acceptPicker,
  clickField,
  controlsBeside,
  type FieldName,
  findField,
  leave,
  open,
  refreshed,
  typeInto,
  verifyValue,
} from "./fields";

const MAX_PRESSES = 1000;
/** So many presses are made before the number is read again. */
const BATCH = 20;
const UP = /^[+▲↑]$|\b(increase|increment|plus|add|more|up|inc)\b|増|プラス/;
const DOWN = /^[-−–—▼↓]$|\b(decrease|decrement|minus|subtract|remove|less|fewer|down|dec)\b|減|マイナス/;

/** 1 for a plus button, -1 for a minus button, and 0 for anything else. */
function stepOf({ aria_role: role, text, labels, attributes }: SnapshotNode): number {
  if (role !== "button" && role !== "clickable") return 0;
  const words = [text, ...labels, spacedName(attributes.class)].map(normalise);
  const said = words.find((word) => UP.test(word) !== DOWN.test(word));
  return said === undefined ? 0 : UP.test(said) ? 1 : -1;
}

function shownBy(node?: SnapshotNode): string {
  return node?.field?.value || node?.attributes["aria-valuetext"] || node?.text || "";
}

function numberIn(node?: SnapshotNode): number | null {
  const stated = Number(node?.attributes["aria-valuenow"] ?? Number.NaN);
  const isNative = node?.attributes.type === "number" || node?.attributes.type === "range";
  if (isNative) return node.field?.value ? Number(node.field.value) : null;
  return Number.isFinite(stated) ? stated : (firstQuantity(shownBy(node))?.value ?? null);
}

/** Presses toward the goal, learning the size of a step from the first press. Stops on a stall or an overshoot. */
async function converge(
  driver: StepDriver,
  display: SnapshotNode,
  goal: number,
  tolerance: number,
  press: (direction: number, times: number) => Promise<void>,
): Promise<void> {
  const read = (snapshot: Snapshot): number => numberIn(refreshed(snapshot, display)) ?? 0;
  let value = read(await driver.snapshot());
  for (
    let presses = 0, size = 0, turns = 0, last = 0;
    Math.abs(goal - value) > tolerance && presses < MAX_PRESSES && driver.leftMs > 0;
  ) {
    const direction = Math.sign(goal - value);
    if (direction === -last && ++turns > 1) return;
    const times =
      size > 0 ? Math.max(1, Math.min(BATCH, Math.floor(Math.abs(goal - value) / size + 1e-6))) : 1;
    const before = value;
    await press(direction, times);
    await driver.until((snapshot) => read(snapshot) !== before, 1000);
    value = read(await driver.snapshot());
    if (value === before) return;
    [presses, last, size] = [presses + times, direction, Math.max(size, Math.abs(value - before) / times)];
  }
}

async function stepTo(
  driver: StepDriver,
  display: SnapshotNode,
  goal: number,
  tolerance: number,
): Promise<void> {
  await converge(driver, display, goal, tolerance, async (direction, times) => {
    const snapshot = await driver.snapshot();
    const now = refreshed(snapshot, display) ?? display;
    const [button] = controlsBeside(now, snapshot, (node) => stepOf(node) !== 0)
      .filter((node) => stepOf(node) === direction)
      .sort(byNearness(now));
    if (button && now.aria_role !== "slider")
      return button.disabled ? undefined : driver.click(button, times);
    if (!now.in_viewport) await driver.command(now, { name: "reveal" });
    await driver.command(now, { name: "focus" });
    const keys = now.aria_role === "slider" ? ["ArrowLeft", "ArrowRight"] : ["ArrowDown", "ArrowUp"];
    await driver.press(keys[Number(direction > 0)] as string, times);
  });
}

function isNumberField({ aria_role: role }: SnapshotNode): boolean {
  return /^(textbox|spinbutton|slider|combobox)$/.test(role);
}

/** The element that shows the number: the field itself, one inside its group, or the text between plus and minus. */
function displayOf(named: SnapshotNode, snapshot: Snapshot): SnapshotNode | undefined {
  if (isNumberField(named)) return named;
  const inside = snapshot.nodes.filter(
    (node) => node.visible && isInside(node, named) && isNumberField(node),
  );
  const parts = controlsBeside(named, snapshot, (node) => isNumberField(node) || stepOf(node) !== 0);
  const field = inside[0] ?? parts.filter(isNumberField).sort(byNearness(named))[0];
  const [button] = parts.sort(byNearness(named));
  if (field || !button) return field;
  return snapshot.nodes
    .filter((node) => node.visible && node.aria_role === "text" && /^\W?\d/.test(node.text))
    .sort(byNearness(button))[0];
}

export async function setNumberIn(
  driver: StepDriver,
  named: SnapshotNode,
  quantity: Quantity,
  allowed = 0,
): Promise<void> {
  const display = displayOf(named, await driver.snapshot());
  if (!display) {
    // A button that opens a panel of steppers, as for passengers.
    const { before, fresh } = await open(
      driver,
      () => clickField(driver, named),
      (nodes) => nodes.some((node) => stepOf(node) !== 0),
    );
    const pluses = fresh.filter((node) => stepOf(node) > 0);
    if (!pluses[0])
      return chooseIn(driver, named, [`${quantity.value}${quantity.unit}`, String(quantity.value)]);
    if (pluses.length > 1)
      throw new StepError(
        "ambiguous",
        `"${nameOf(named)}" opens several steppers. Click it, and then name one.`,
      );
    await setNumberIn(driver, pluses[0], quantity, allowed);
    await acceptPicker(driver, before);
    return;
  }
  const { field, attributes } = display;
  const goal = inUnitOf(quantity, [
    attributes["aria-valuetext"] ?? "",
    shownBy(display),
    field?.frameText ?? "",
    nameOf(named),
    ...(field?.options ?? []),
  ]);
  const tolerance = Math.max(allowed, Math.abs(goal) * 1e-9);
  const isNear = (value: number | null | undefined): boolean =>
    typeof value === "number" && Math.abs(value - goal) <= tolerance;
  if (display.aria_role === "combobox" && !field?.editable) {
    const listed = field?.options?.find((text) => isNear(firstQuantity(text)?.value));
    return chooseIn(driver, display, listed ? [listed] : [`${goal}${quantity.unit}`, String(goal)]);
  }
  if (attributes.type === "range") await driver.command(display, { name: "assign", value: String(goal) });
  else if (field?.editable) {
    await typeInto(driver, display, String(goal));
    await leave(driver, display);
  } else await stepTo(driver, display, goal, tolerance);
  await verifyValue(driver, named, String(goal), (snapshot) => {
    const now = refreshed(snapshot, display);
    return (
      (isNear(numberIn(now)) && !now?.field?.complaint) ||
      `${shownBy(now)}${now?.field?.complaint ? ` (${now.field.complaint})` : ""}`
    );
  });
}

export function isNumberPart(node: SnapshotNode): boolean {
  return isNumberField(node) || stepOf(node) !== 0;
}

export async function setNumber(
  driver: StepDriver,
  step: FieldName & { value: string; tolerance?: number },
): Promise<void> {
  const quantity = readQuantity(step.value);
  if (!quantity) throw new StepError("invalid-step", `"${step.value}" is not a number.`);
  await setNumberIn(
    driver,
    (await findField(driver, "input", step, isNumberPart)).node,
    quantity,
    step.tolerance,
  );
}
