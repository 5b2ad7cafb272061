import { isUsable, nameOf, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { exactness, hasWords, WHOLE_MATCH } from "@/core/engine/text-match";
import type { InteractionStep } from "@/core/template/steps";
import { StepError } from "../failure";
import { find } from "../find";
import type { StepDriver } from "../step-driver";
import { clickNode } from "./pointer-steps";

/** Presses nothing unless the dialog's own words show, so it is harmless where there is no such dialog. */
export async function dismiss(
  driver: StepDriver,
  { text, dialog }: InteractionStep<"dismiss">,
): Promise<void> {
  const buttons = ({ nodes }: Snapshot): SnapshotNode[] => {
    const usable = nodes.filter(isUsable);
    return !dialog || usable.some((node) => hasWords(node.text, dialog))
      ? usable.filter((node) =>
          [nameOf(node), node.text].some((name) => exactness(name, text) >= WHOLE_MATCH),
        )
      : [];
  };
  if (!(await driver.until((snapshot) => buttons(snapshot).length > 0)))
    throw new StepError("not-found", "The dialog does not show.");
  await clickNode(driver, (await find(driver, { mode: "click", texts: [text], among: buttons })).node);
}
