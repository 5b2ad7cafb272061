import type { SnapshotNode } from "@/core/engine/snapshot";
import { hasSameIdentity, hasSameWords } from "@/core/healing/resemblance";
import { lookOf, type Sighting } from "@/core/healing/sighting";
import type { InteractionStep } from "@/core/template/steps";
import { targetOf } from "@/core/template/target";
import type { Proposal, Trouble } from "./proposal";
import { sceneOf } from "./propose";
import { retargets } from "./retarget";

// A click on a place, or a key, passes whatever it meets. Only a later step's failure shows that it missed.

const WAIT_MS = { least: 3000, most: 10_000 };
const WAIT_CONFIDENCE = 0.72;

/** If a click is about to land on something else than last time, while what it hit then is still on the screen. */
export async function missedClick(
  trouble: Trouble,
  nodes: SnapshotNode[],
  { target: now }: Sighting,
): Promise<Proposal | undefined> {
  const was = trouble.last?.target;
  // The box around a button has the button's words too.
  const isIt = (look: Sighting["target"]): boolean =>
    Boolean(
      was && look && ((hasSameWords(was, look) && was.role === look.role) || hasSameIdentity(was, look)),
    );
  if (trouble.step.op !== "click" || !was || isIt(now)) return undefined;
  const proposals = await retargets(trouble, await sceneOf(trouble, nodes));
  return proposals.find(({ type, node }) => type === "replace_selector" && node && isIt(lookOf(node)));
}

export function tooEarly(step: InteractionStep, failedAfterMs: number): Proposal | undefined {
  if (!/^(press|type|drag)$/.test(step.op) && targetOf(step)?.kind !== "place") return undefined;
  return {
    type: "add_step",
    insert: { op: "wait", ms: Math.min(WAIT_MS.most, Math.max(WAIT_MS.least, failedAfterMs)) },
    pattern: "wait first",
    confidence: WAIT_CONFIDENCE,
    reason: "The step waits for nothing, and may have come before the game was ready.",
    details: [],
  };
}
