import { rm } from "node:fs/promises";
import { afterAll, beforeAll } from "vitest";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import type { Platform } from "@/server/platform/platform";
import { newDataFolder } from "./data-folder";
import { startPostgres } from "./postgres";

export { apiFor, joinAs, type Member, newMember } from "./members";

export { DATABASES } from "./postgres";

/** Opens a real platform for the enclosing suite. */
export function platformOn(database: string, env: Record<string, string> = {}) {
  const platform = {} as Platform;
  const cleanUps: (() => Promise<void>)[] = [];
  beforeAll(async () => {
    const dataDir = await newDataFolder(database);
    cleanUps.unshift(() => rm(dataDir, { recursive: true, force: true }));
    const server = database === "PostgreSQL" ? await startPostgres() : undefined;
    if (server) cleanUps.unshift(server.stop);
    const settings = { PLAYPROOF_DATA_DIR: dataDir, DATABASE_URL: server?.url, PLAYPROOF_LOG_LEVEL: "error" };
    Object.assign(platform, await openPlatform(loadConfig({ ...settings, ...env })));
    cleanUps.unshift(platform.close);
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return platform;
}
