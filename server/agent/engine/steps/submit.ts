import { saysRefusal } from "@/core/engine/action-words";
import { resolve } from "@/core/engine/resolver";
import {
  appeared,
  findRef,
  isUsable,
  nameOf,
  type Snapshot,
  type SnapshotNode,
  sharedDepth,
} from "@/core/engine/snapshot";
import { expectEffect } from "../effect";
import { StepError } from "../failure";
import { find } from "../find";
import type { StepDriver } from "../step-driver";
import { clickNode } from "./pointer-steps";

const MAX_ANSWER_MS = 8000;

interface Sending {
  text?: string | string[];
  verify?: boolean;
}

/** The buttons nearest in the tree to the last field, of those that could send it. */
function nearLastField({ lastField }: StepDriver, texts: string[]): (snapshot: Snapshot) => SnapshotNode[] {
  return ({ nodes }) => {
    for (let depth = lastField?.path.length ?? 0; lastField && depth > 0; depth--) {
      const near = nodes.filter(
        (node) => sharedDepth(node, lastField) >= depth && node.aria_role === "button",
      );
      const resolution = resolve(near, { mode: "confirm", texts });
      if (resolution.node || resolution.reason !== "not-found") return near;
    }
    return nodes;
  };
}

/** What the page says against the form, if the form is still there. */
function refusalIn(before: Snapshot, after: Snapshot, lastField: SnapshotNode | null): string | null {
  const form = lastField?.field?.form;
  const refused =
    form &&
    after.nodes.find(
      (node) =>
        node.visible &&
        node.field?.form === form &&
        node.field.complaint &&
        findRef(before, node)?.field?.value === node.field.value,
    );
  if (refused) return `"${nameOf(refused)}": ${refused.field?.complaint}`;
  const stays = after.nodes.some(
    (node) => node.field && isUsable(node) && nameOf(node) === (lastField && nameOf(lastField)),
  );
  const said = new Set(before.nodes.filter(({ visible }) => visible).map(({ text }) => text));
  const words = [...appeared(before, after), ...after.nodes].find(
    ({ visible, text }) => visible && !said.has(text) && saysRefusal(text),
  );
  return stays && words ? `"${words.text}"` : null;
}

/** Sends the form once, by its button or else by Enter, and reads the page's answer. */
export async function submit(
  driver: StepDriver,
  { text = [], verify = true }: Sending,
  fallBack = false,
): Promise<Snapshot> {
  const { lastField, page } = driver;
  const named = [text].flat();
  const shown = await driver.snapshot();
  const hasNamed = resolve(shown.nodes, { mode: "confirm", texts: named }).candidates.some(
    ({ score }) => score > 0.6,
  );
  const texts = fallBack && !hasNamed ? [] : named;
  const canEnter = texts.length === 0 && Boolean(lastField?.field?.editable);
  const search = {
    mode: "confirm" as const,
    texts,
    among: nearLastField(driver, texts),
    patienceMs: canEnter ? 1500 : undefined,
  };
  const button = await find(driver, search).catch((error) => {
    if (!canEnter || !(error instanceof StepError) || error.reason !== "not-found") throw error;
  });
  const before = await driver.snapshot();
  const pressEnter = async (field: SnapshotNode): Promise<void> => {
    await driver.command(field, { name: "focus" });
    await (verify
      ? expectEffect(driver, `Enter in "${nameOf(field)}"`, () => driver.press("Enter"))
      : driver.press("Enter"));
  };
  // The browser's own refusal of a form changes nothing in the page, so it looks like a dead button.
  const dead = await (button
    ? clickNode(driver, button.node, verify)
    : pressEnter(lastField as SnapshotNode)
  ).catch((error) => {
    if (!(error instanceof StepError) || error.reason !== "no-effect") throw error;
    return error;
  });
  const endsAtMs = driver.elapsedMs + Math.min(MAX_ANSWER_MS, driver.leftMs);
  do await driver.wait(200);
  while (page.tab.traffic.isBusy() && driver.elapsedMs < endsAtMs);
  await driver.wait();
  const refusal = verify && refusalIn(before, await driver.snapshot(), lastField);
  if (refusal) throw new StepError("rejected", `The form was refused: ${refusal}`);
  if (dead) throw dead;
  return before;
}

export async function confirm(driver: StepDriver, { text = [], verify }: Sending): Promise<void> {
  await clickNode(driver, (await find(driver, { mode: "confirm", texts: [text].flat() })).node, verify);
}
