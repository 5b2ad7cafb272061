import { existsSync } from "node:fs";
import type { Condition } from "@/core/checks/conditions";
import { HOST_NAMES, HOST_PROFILE, type HostProfile, hostProfile } from "@/core/hosts/profile";
import { conditionsOf, PORTALS } from "@/core/portals/portals";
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

/** The host profile for builds, and the conditions to check each target under. */
export async function planCircumstances(
  names: string[],
  flags: CheckFlags,
): Promise<{ host?: HostProfile; conditions: Condition[] }> {
  const { host, portal, previous, condition = [] } = flags;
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
    host: host ? await readHost(host) : portal && hostProfile(PORTALS[portal].host),
    conditions: [...conditions],
  };
}
