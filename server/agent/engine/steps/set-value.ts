import { nameOf, type SnapshotNode } from "@/core/engine/snapshot";
import { normalise } from "@/core/engine/text-match";
import { StepError } from "../failure";
import type { StepDriver } from "../step-driver";
import { chooseIn } from "./choose-option";
import { type FieldName, findField, leave, refreshed, typeInto, verifyValue } from "./fields";

const YES = /^(true|yes|on|1|checked|はい)$/;
const NO = /^(false|no|off|0|unchecked|いいえ|)$/;
/** Their pickers and formats are the browser's own. */
const ASSIGNED_TYPES = /^(date|time|month|week|datetime-local|color|range)$/;

/** A mask adds its own brackets, spaces and dashes, and may change the case. A decimal point is no mask's. */
function isSameValue(shown: string, wanted: string, type?: string): boolean {
  if (shown === wanted) return true;
  const bare = (text: string): string => normalise(text).replace(/(?<!^)-|[\s()/:]|,(?=\d{3})/g, "");
  return type !== "password" && bare(wanted) !== "" && bare(shown) === bare(wanted);
}

async function tick(driver: StepDriver, box: SnapshotNode, value: string): Promise<void> {
  const wanted = YES.test(normalise(value));
  if (!wanted && !NO.test(normalise(value)))
    throw new StepError("invalid-step", `"${nameOf(box)}" is a tick box: set it to yes or no.`);
  if (box.field?.checked !== wanted) await driver.click(box);
  await verifyValue(
    driver,
    box,
    value,
    (snapshot) => refreshed(snapshot, box)?.field?.checked === wanted || (wanted ? "no" : "yes"),
  );
}

export async function setValueIn(driver: StepDriver, node: SnapshotNode, value: string): Promise<void> {
  const { field, attributes } = node;
  if (field && field.checked !== null) return tick(driver, node, value);
  if (ASSIGNED_TYPES.test(attributes.type ?? "")) await driver.command(node, { name: "assign", value });
  else if (field?.editable) await typeInto(driver, node, value);
  else if (node.aria_role === "textbox") throw new StepError("disabled", `"${nameOf(node)}" is read-only.`);
  else return chooseIn(driver, node, [value]);
  await leave(driver, node);
  await verifyValue(driver, node, value, (snapshot) => {
    const shown = refreshed(snapshot, node)?.field?.value ?? "";
    return isSameValue(shown, value, attributes.type) || shown;
  });
}

export async function setValue(driver: StepDriver, step: FieldName & { value: string }): Promise<void> {
  await setValueIn(driver, (await findField(driver, "input", step)).node, step.value);
}
