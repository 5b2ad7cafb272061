import { existsSync } from "node:fs";
import type { Condition } from "@/core/checks/conditions";
import { HOST_NAMES, HOST_PROFILE, type HostProfile, hostProfile, profileOf } from "@/core/hosts/profile";
import { conditionsOf, OWN_PORTAL, type PortalSetting, portalOf } from "@/core/portals/own-portal";
import { builtInPortal, PORTAL_NAMES } from "@/core/portals/portals";
import { UsageError } from "../exit-status";
import { readSettingsFile } from "../read-settings-file";
import type { CheckFlags } from "./flags";

async function readHost(given: string): Promise<HostProfile> {
  const typed = given.toLowerCase().replace(/\.io$/, "").replace(/[ _]/g, "-");
  const name = HOST_NAMES.find((known) => known === typed || known.split("-")[0] === typed);
  if (name) return hostProfile(name);
  if (!existsSync(given))
    throw new UsageError(`--host: "${given}" is neither a file nor one of ${HOST_NAMES.join(", ")}.`);
  return readSettingsFile("--host", given, HOST_PROFILE);
}

/** Undefined if it is neither a built-in portal nor a file. */
export async function readPortal(given: string): Promise<PortalSetting | undefined> {
  return (
    builtInPortal(given) ?? (existsSync(given) ? readSettingsFile("--portal", given, OWN_PORTAL) : undefined)
  );
}

/** The portal, the host profile for builds, and the conditions to check each target under. */
export async function planCircumstances(
  names: string[],
  flags: CheckFlags,
): Promise<{ portal?: PortalSetting; host?: HostProfile; conditions: Condition[] }> {
  const { host, previous, condition = [] } = flags;
  const portal = flags.portal === undefined ? undefined : await readPortal(flags.portal);
  if (flags.portal && !portal)
    throw new UsageError(
      `--portal: "${flags.portal}" is neither a file nor one of ${PORTAL_NAMES.join(", ")}.`,
    );
  const address = names.find((name) => !existsSync(name) && /^(https?:|localhost)/i.test(name));
  if (address && (host || previous))
    throw new UsageError(
      `--${host ? "host" : "previous"} is for a folder, an HTML file or a zip, and ${address} is an address.`,
    );
  if (previous && names.length > 1)
    throw new UsageError("--previous is one game's old build, so it takes one target.");
  const conditions = new Set<Condition>([...(portal ? conditionsOf(portal) : []), ...condition]);
  if (previous) conditions.add("returning");
  return {
    portal,
    host: host ? await readHost(host) : portal && profileOf(portalOf(portal).host),
    conditions: [...conditions],
  };
}
