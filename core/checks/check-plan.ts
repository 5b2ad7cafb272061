import type { Device, Verdict } from "../evidence/report";
import { type HostName, type HostProfile, hostProfile } from "../hosts/profile";
import { conditionsOf, type PortalName } from "../portals/portals";
import { CONDITIONS, type Condition, PLAYERS } from "./conditions";

/** A built-in profile's name, or the user's own profile. */
export type HostSetting = HostName | HostProfile;

export function profileOf(host: HostSetting | null): HostProfile | undefined {
  return typeof host === "string" ? hostProfile(host) : (host ?? undefined);
}

/** The conditions that a game's other settings bring with them. */
export function impliedConditions(portal: PortalName | null, carryState: boolean): Condition[] {
  return [...(portal ? conditionsOf(portal) : []), ...(carryState ? (["returning"] as const) : [])];
}

interface Planned {
  devices: Device[];
  conditions: Condition[];
  portal: PortalName | null;
  carryState: boolean;
}

export function conditionsOfGame({ conditions, portal, carryState }: Planned): Condition[] {
  const wanted = [...conditions, ...impliedConditions(portal, carryState)];
  return CONDITIONS.filter((condition) => wanted.includes(condition));
}

/** The device whose plain run a condition's run follows. `touch` is played on mobile, even for a desktop game. */
export function plainDeviceOf(
  { devices }: Pick<Planned, "devices">,
  { device, condition }: { device: Device; condition: Condition | null },
): Device {
  if (condition !== "touch") return device;
  return devices.includes("mobile") ? "mobile" : "desktop";
}

export function deviceUnder(condition: Condition | undefined, device: Device): Device {
  return condition === "touch" ? "mobile" : device;
}

/** The conditions whose runs follow a game's plain run on a device. */
export function conditionsAfter(game: Planned, device: Device): Condition[] {
  return conditionsOfGame(game).filter((condition) => plainDeviceOf(game, { device, condition }) === device);
}

export function plays(verdict: Verdict | null | undefined): boolean {
  return verdict === "playable" || verdict === "degraded";
}

/** "for players with an ad blocker, and for returning players". */
export function forWhom(conditions: (Condition | null)[]): string {
  return CONDITIONS.filter((condition) => conditions.includes(condition))
    .map((condition) => `for ${PLAYERS[condition]}`)
    .join(", and ");
}
