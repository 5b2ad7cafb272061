import type { Device } from "@/core/report";
import type { checkSettings, Game } from "@/db/schema/catalogue";

export type RunSettings = Pick<Game, Exclude<keyof typeof checkSettings, "device">> & { device: Device };

/** The columns that a run copies from its game. Credentials are not among them: they are read at play. */
export function runSettingsOf(game: Game, device: Device): RunSettings {
  return {
    device,
    target: game.target,
    buildId: game.buildId,
    loadLimitSeconds: game.loadLimitSeconds,
    discoveryLimitSeconds: game.discoveryLimitSeconds,
    explorationLimitSeconds: game.explorationLimitSeconds,
    inputSchema: game.inputSchema,
    locale: game.locale,
    network: game.network,
    ignoredFindings: game.ignoredFindings,
  };
}
