import { type Mode, resolve } from "@/core/engine/resolver";
import {
  appeared,
  findRef,
  isUsable,
  nameOf,
  type Snapshot,
  type SnapshotNode,
  sharedDepth,
} from "@/core/engine/snapshot";
import { exactness, WHOLE_MATCH } from "@/core/engine/text-match";
import { distance } from "@/core/screen/geometry";
import { StepError } from "../failure";
import { type Found, find } from "../find";
import type { StepDriver } from "../step-driver";

/** A field that takes a value and then puts the old one back has done so by then. */
const SETTLE_MS = 150;
const SHOW_MS = 1500;
/** Levels above a label in which its controls are looked for. */
const MAX_LEVELS = 3;

/** Which field a step means. A workflow gives several labels for one. */
export interface FieldName {
  label?: string | string[];
  selector?: string;
}

/** What belongs with a label that names no field: the first of its surrounding boxes that holds a control. */
export function controlsBeside(
  label: SnapshotNode,
  { nodes }: Snapshot,
  isControl: (node: SnapshotNode) => boolean,
): SnapshotNode[] {
  const controls = nodes.filter((node) => node.visible && node.ref !== label.ref && isControl(node));
  const depth = Math.max(0, ...controls.map((node) => sharedDepth(node, label)));
  return depth < label.path.length - MAX_LEVELS
    ? []
    : controls.filter((node) => sharedDepth(node, label) === depth);
}

/** Finds a field. Failing that, plain text with that name which has controls that `isPart` accepts beside it. */
export async function findField(
  driver: StepDriver,
  mode: Mode,
  { label = [], selector }: FieldName,
  isPart?: (node: SnapshotNode) => boolean,
  patienceMs?: number,
): Promise<Found> {
  const texts = [label].flat();
  const otherwise = (snapshot: Snapshot): SnapshotNode | undefined => {
    const named = snapshot.nodes.filter(
      (node) =>
        isUsable(node) &&
        !node.field &&
        texts.some((text) => exactness(node.text, text) >= WHOLE_MATCH) &&
        isPart &&
        controlsBeside(node, snapshot, isPart).length > 0,
    );
    const resolution = resolve(snapshot.nodes, { mode, texts });
    const isSeveral = !resolution.node && resolution.reason === "ambiguous" && named.length > 1;
    return isSeveral || (!resolution.node && resolution.reason === "disabled") ? undefined : named[0];
  };
  const found = await find(driver, { mode, texts, selector, otherwise, patienceMs });
  driver.lastField = found.node;
  return found;
}

/** The node as it is now. A framework may have made it anew, in the same place. */
export function refreshed(snapshot: Snapshot, node: SnapshotNode): SnapshotNode | undefined {
  const isLike = ({ aria_role: role, path }: SnapshotNode): boolean =>
    role === node.aria_role && path.join() === node.path.join();
  return findRef(snapshot, node) ?? snapshot.nodes.find(isLike);
}

/** Clicks a field where a player would: in the box drawn for it, clear of the buttons at its end. */
export async function clickField(driver: StepDriver, field: SnapshotNode): Promise<void> {
  await driver.clickAt(
    await driver.aim(field, ({ bbox }) => (bbox.width > 120 ? { ...bbox, width: bbox.width * 0.6 } : bbox)),
  );
}

/** Replaces a text field's value by real keys, as masks and frameworks need. */
export async function typeInto(driver: StepDriver, field: SnapshotNode, text: string): Promise<void> {
  if (!field.field?.focused) await clickField(driver, field);
  await driver.command(field, { name: "focus" });
  if (driver.isSecret(text)) await driver.command(field, { name: "conceal" });
  // Some masks move the caret a moment after the focus.
  await driver.wait(30);
  await driver.command(field, { name: "select-text" });
  if (field.field?.value || !text) await driver.press("Backspace");
  await driver.type(text);
}

/** Many fields take or correct their value only as the focus leaves. */
export async function leave(driver: StepDriver, field: SnapshotNode): Promise<void> {
  const now = refreshed(await driver.snapshot(), field);
  if (now) await driver.command(now, { name: "blur" });
}

/** Clicks something, and gives what that brought up. Empty if nothing comes. */
export async function open(
  driver: StepDriver,
  click: () => Promise<void>,
  isReady: (fresh: SnapshotNode[]) => boolean,
  patienceMs = SHOW_MS,
): Promise<{ before: Snapshot; fresh: SnapshotNode[] }> {
  const before = await driver.snapshot();
  await click();
  await driver.until((after) => isReady(appeared(before, after)), patienceMs);
  return { before, fresh: appeared(before, await driver.snapshot()) };
}

/** Clicks the Done or OK of a picker that is still open. Tells whether there was one. */
export async function acceptPicker(driver: StepDriver, before: Snapshot): Promise<boolean> {
  const button = (after: Snapshot): SnapshotNode | null =>
    resolve(appeared(before, after), {
      mode: "confirm",
      texts: ["OK", "Done", "Apply", "Confirm", "Save", "Set", "完了", "決定", "確定", "適用", "确定"],
    }).node;
  const first = button(await driver.snapshot());
  if (!first) return false;
  // A picker that closes by itself still shows its button as it fades.
  await driver.wait(400);
  const still = button(await driver.snapshot());
  if (!still || distance(first.bbox, still.bbox) > 40) return false;
  await driver.click(still);
  return true;
}

/** Waits for the field to show the value, and to keep it. `read` gives what it shows, or true if that is right. */
export async function verifyValue(
  driver: StepDriver,
  field: SnapshotNode,
  wanted: string,
  read: (snapshot: Snapshot) => string | true,
): Promise<void> {
  driver.allow(Math.max(driver.leftMs, SHOW_MS));
  await driver.until((snapshot) => read(snapshot) === true, SHOW_MS);
  await driver.wait(SETTLE_MS);
  const shown = read(await driver.snapshot());
  if (shown === true) return;
  const said = driver.isSecret(wanted)
    ? "another value than it was given"
    : `"${shown.slice(0, 80)}", and not "${wanted}"`;
  throw new StepError("wrong-value", `"${nameOf(field)}" holds ${said}.`);
}
