import type { Condition } from "@/core/checks/conditions";
import type { SituationResults } from "@/core/checks/situations";
import type { Run } from "../../run";
import { probeAppSwitch } from "./app-switch";
import { probeGamepad } from "./gamepad";
import { probeLayouts } from "./keyboards";
import type { Known } from "./moments";
import { probeDensity, probeResize } from "./screens";
import { probeTwoFingers } from "./two-fingers";

/** Each takes moments of a plain run that passed, and meets them again as other players would. */
export const SITUATION_PROBES: Partial<
  Record<Condition, (run: Run, known: Known) => Promise<SituationResults | undefined>>
> = {
  hidpi: probeDensity,
  "non-latin-keyboard": probeLayouts,
  "app-switch": probeAppSwitch,
  resize: probeResize,
  gamepad: probeGamepad,
  touch: probeTwoFingers,
};
