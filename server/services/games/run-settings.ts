import type { Device } from "@/core/evidence/report";
import { portalOf, settingOf } from "@/core/portals/own-portal";
import type { checkSettings } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { originOf } from "./targets";

export type RunSettings = Pick<Run, keyof typeof checkSettings>;

/** The columns that a run copies from its game. Credentials are not among them: they are read at play. */
export function runSettingsOf(game: Omit<RunSettings, "device">, device: Device): RunSettings {
  const portal = settingOf(game);
  const portalHost = portal && !originOf(game.target) ? portalOf(portal).host : null;
  return {
    device,
    target: game.target,
    buildId: game.buildId,
    loadLimitSeconds: game.loadLimitSeconds,
    discoveryLimitSeconds: game.discoveryLimitSeconds,
    explorationLimitSeconds: game.explorationLimitSeconds,
    depth: game.depth,
    budgetSeconds: game.budgetSeconds,
    inputSchema: game.inputSchema,
    locale: game.locale,
    network: game.network,
    ignoredFindings: game.ignoredFindings,
    host: game.host ?? portalHost,
    portal: game.portal,
    ownPortal: game.ownPortal,
    gate: game.gate,
    conditions: game.conditions,
  };
}
