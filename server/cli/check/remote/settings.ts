import { isDeepStrictEqual } from "node:util";
import { HOST_NAMES, hostProfile } from "@/core/hosts/profile";
import { readTemplateFile, readVariables } from "../../templates";
import { otherBrowsersIn } from "../browsers";
import { planCircumstances, readPortal } from "../circumstances";
import type { CheckFlags } from "../flags";
import { readControls } from "../read-controls";

/** The fields of `POST /runs` that the flags give. The rest stay as the game has them. */
export async function settingsOf(names: string[], flags: CheckFlags): Promise<object> {
  // Without --host, the game's own host goes before its portal's.
  const { host, conditions } = await planCircumstances(names, { ...flags, portal: undefined });
  const { template, source } = flags.template ? await readTemplateFile(flags.template) : {};
  const variables = readVariables(template, flags);
  return {
    // By name where it has one, so that it shares a baseline with the game's own checks on that host.
    host: HOST_NAMES.find((name) => isDeepStrictEqual(hostProfile(name), host)) ?? host,
    // Any other name may be that of one of the workspace's portals.
    portal: flags.portal && ((await readPortal(flags.portal)) ?? flags.portal),
    conditions: conditions.length > 0 ? conditions : undefined,
    browsers: flags.browser && otherBrowsersIn(flags),
    devices: flags.device && [flags.device],
    loadLimitSeconds: flags.loadTimeout,
    depth: flags.depth,
    budgetSeconds: flags.budget,
    inputSchema: flags.controls ? await readControls(flags.controls) : undefined,
    template: source === undefined ? undefined : { source, ...variables },
  };
}
