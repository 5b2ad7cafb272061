import type { Device, Verdict } from "../evidence/report";
import { type ChosenPortal, conditionsOf, type PortalSetting, settingOf } from "../portals/own-portal";
import type { BrowserName } from "./browsers";
import { type Condition, PLAYERS } from "./conditions";
import { isBrowser, VARIANTS, type Variant } from "./variants";

/** The conditions that a game's other settings bring with them. */
export function impliedConditions(portal: PortalSetting | null, carryState: boolean): Condition[] {
  return [...(portal ? conditionsOf(portal) : []), ...(carryState ? (["returning"] as const) : [])];
}

interface Planned extends ChosenPortal {
  devices: Device[];
  browsers: BrowserName[];
  conditions: Condition[];
  carryState: boolean;
}

export function conditionsOfGame(game: Planned): Variant[] {
  const wanted = [
    ...game.browsers,
    ...game.conditions,
    ...impliedConditions(settingOf(game), game.carryState),
  ];
  return VARIANTS.filter((condition) => wanted.includes(condition));
}

/** The device whose plain run a condition's run follows. `touch` is played on mobile, even for a desktop game. */
export function plainDeviceOf(
  { devices }: Pick<Planned, "devices">,
  { device, condition }: { device: Device; condition: Variant | null },
): Device {
  if (isBrowser(condition)) return "desktop";
  if (condition !== "touch") return device;
  return devices.includes("mobile") ? "mobile" : "desktop";
}

export function deviceUnder(condition: Variant | undefined, device: Device): Device {
  return condition === "touch" ? "mobile" : device;
}

/** The conditions whose runs follow a game's plain run on a device. */
export function conditionsAfter(game: Planned, device: Device): Variant[] {
  return conditionsOfGame(game).filter((condition) => plainDeviceOf(game, { device, condition }) === device);
}

export function plays(verdict: Verdict | null | undefined): boolean {
  return verdict === "playable" || verdict === "degraded";
}

/** "for players with an ad blocker, and for returning players". */
export function forWhom(conditions: (Variant | null)[]): string {
  return VARIANTS.filter((condition) => conditions.includes(condition))
    .map((condition) => `for ${PLAYERS[condition]}`)
    .join(", and ");
}
