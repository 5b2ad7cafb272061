import { anchorIn } from "../healing/apply";
import { type Patch, patchKey } from "../healing/patch";
import type { InteractionStep } from "../template/steps";

/** A patch's key names its step, which another patch may have renamed. This is the key that a run of these steps would give it. */
export function presentKey(steps: InteractionStep[], patch: Patch): string {
  return patchKey({ ...patch, anchor: anchorIn(steps, patch.anchor) ?? patch.anchor });
}
