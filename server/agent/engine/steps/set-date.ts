import { readCalendar } from "@/core/engine/calendar";
import {
  type CalendarDate,
  type DatePart,
  datesIn,
  formatDate,
  isSameDate,
  monthIn,
  partNamed,
  readTemplateDate,
} from "@/core/engine/dates";
import { firstQuantity } from "@/core/engine/numbers";
import { appeared, isInside, nameOf, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { normalise } from "@/core/engine/text-match";
import { StepError } from "../failure";
import type { StepDriver } from "../step-driver";
import { chooseIn } from "./choose-option";
import { DatePicker } from "./date-picker";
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

const PICKER_MS = 700;

type Parts = Record<DatePart, SnapshotNode>;

export function isDatePart({ aria_role: role }: SnapshotNode): boolean {
  return /^(textbox|spinbutton|combobox|button)$/.test(role);
}

function partOf({ labels, hints, field, dataset }: SnapshotNode): DatePart | undefined {
  return (
    [...labels, ...hints, dataset.type ?? "", field?.options?.[0] ?? ""].map(partNamed).find(Boolean) ??
    undefined
  );
}

/** Three fields, or three segments of one, for the year, the month and the day. */
function partsOf(named: SnapshotNode, snapshot: Snapshot): Parts | null {
  const isPart = (node: SnapshotNode): boolean =>
    node.visible && Boolean(node.field) && node.aria_role !== "group" && partOf(node) !== undefined;
  const inside = snapshot.nodes.filter((node) => isInside(node, named) && isPart(node));
  const isOne = named.field && named.aria_role !== "group" && !partOf(named);
  const beside = isOne
    ? []
    : controlsBeside({ ...named, ref: "" }, snapshot, (node) => isPart(node) && node.ref !== named.ref);
  const all = inside.length >= 3 ? inside : [...inside, ...beside];
  const [year, month, day] = (["year", "month", "day"] as const).map((part) =>
    all.find((node) => partOf(node) === part),
  );
  return year && month && day ? { year, month, day } : null;
}

function numberOf(part: DatePart, text: string): number | undefined {
  return (part === "month" && monthIn(text)) || firstQuantity(text)?.value;
}

async function setParts(
  driver: StepDriver,
  named: SnapshotNode,
  parts: Parts,
  date: CalendarDate,
): Promise<void> {
  // The year and month come first, since they decide which days there are.
  for (const part of ["year", "month", "day"] as const) {
    const node = refreshed(await driver.snapshot(), parts[part]) ?? parts[part];
    const digits = String(date[part]).padStart(2, "0");
    const monthName = new Date(2000, date.month - 1).toLocaleString("en", { month: "long" });
    const listed = node.field?.options?.find((text) => numberOf(part, text) === date[part]);
    if (node.aria_role === "combobox" && !node.field?.editable)
      await chooseIn(
        driver,
        node,
        listed
          ? [listed]
          : [String(date[part]), digits, ...(part === "month" ? [monthName, monthName.slice(0, 3)] : [])],
      );
    else if (node.tag === "input") await typeInto(driver, node, digits);
    else {
      await driver.click(node);
      await driver.type(digits);
    }
  }
  await leave(driver, parts.day);
  await verifyValue(driver, named, formatDate(date) ?? "", (snapshot) => {
    const [year = 0, month = 0, day = 0] = (["year", "month", "day"] as const).map((part) => {
      const node = refreshed(snapshot, parts[part]);
      return numberOf(part, node?.field?.value || node?.field?.frameText || "");
    });
    return isSameDate({ year, month, day }, date) || `${year}-${month}-${day}`;
  });
}

/** Opens the field's picker, by the field or by a button beside it. Tells whether it had one. */
async function pickInCalendar(driver: StepDriver, field: SnapshotNode, date: CalendarDate): Promise<boolean> {
  const snapshot = await driver.snapshot();
  const isOwn = (node: SnapshotNode): boolean => isInside(node, field);
  if (readCalendar(snapshot.nodes.filter(isOwn))) {
    await new DatePicker(driver, date, ({ nodes }) => nodes.filter(isOwn)).pick();
    return true;
  }
  const isOpener = (node: SnapshotNode): boolean =>
    /^(button|clickable)$/.test(node.aria_role) &&
    /calendar|date|picker|📅|カレンダー/i.test(`${nameOf(node)} ${node.attributes.class}`) &&
    !/clear/i.test(nameOf(node));
  const [button] = controlsBeside(field, snapshot, isOpener);
  for (const click of [() => clickField(driver, field), ...(button ? [() => driver.click(button)] : [])]) {
    const { before, fresh } = await open(driver, click, (nodes) => readCalendar(nodes) !== null, PICKER_MS);
    if (!readCalendar(fresh)) continue;
    await new DatePicker(driver, date, (now) => appeared(before, now)).pick().catch(async (error) => {
      if (error instanceof StepError) await driver.press("Escape");
      throw error;
    });
    const isOpen = (now: Snapshot): boolean => readCalendar(appeared(before, now)) !== null;
    if (!(await acceptPicker(driver, before)) && !(await driver.until((now) => !isOpen(now), PICKER_MS)))
      await driver.press("Escape");
    return true;
  }
  return false;
}

export async function setDateIn(driver: StepDriver, named: SnapshotNode, date: CalendarDate): Promise<void> {
  const snapshot = await driver.snapshot();
  const parts = partsOf(named, snapshot);
  if (parts) return setParts(driver, named, parts, date);
  const field =
    (named.field && named.aria_role !== "group" ? named : controlsBeside(named, snapshot, isDatePart)[0]) ??
    named;
  const iso = formatDate(date) ?? "";
  const pattern = [...field.hints, ...field.labels].find((text) => formatDate(date, text));
  const { type } = field.attributes;
  if (type === "date" || type === "datetime-local")
    await driver.command(field, {
      name: "assign",
      value: type === "date" ? iso : `${iso}T${field.field?.value.split("T")[1] ?? "00:00"}`,
    });
  else if (!(await pickInCalendar(driver, field, date))) {
    if (!field.field?.editable)
      throw new StepError("no-effect", `"${nameOf(named)}" opens no date picker, and takes no typing.`);
    await typeInto(driver, field, formatDate(date, pattern) ?? iso);
    await leave(driver, field);
  }
  await verifyValue(driver, named, iso, (after) => {
    const now = refreshed(after, field);
    const shown = now?.field?.value || now?.text || "";
    const readings = datesIn(shown);
    // 04/02/1990 is either date, unless the field says which.
    const isRight =
      pattern && readings.length > 1
        ? normalise(shown).replace(/\b0/g, "") === formatDate(date, pattern)?.replace(/\b0/g, "")
        : readings.some((one) => isSameDate(one, date));
    const hasNoYear =
      !/\d{4}/.test(shown) &&
      monthIn(shown) === date.month &&
      new RegExp(`(^|\\D)0?${date.day}(\\D|$)`).test(shown);
    return ((isRight || hasNoYear) && !now?.field?.complaint) || shown;
  });
}

export async function setDate(driver: StepDriver, step: FieldName & { value: string }): Promise<void> {
  const date = readTemplateDate(step.value, driver.nowMs);
  if (!date)
    throw new StepError("invalid-step", `"${step.value}" is not a date that can be read only one way.`);
  await setDateIn(driver, (await findField(driver, "input", step, isDatePart)).node, date);
}
