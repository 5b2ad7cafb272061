import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import postgres from "postgres";
import type { Defer } from "@/bench/clean-ups";
import { newMember } from "@/e2e/support/members";
import { freePort } from "@/e2e/support/ports";
import { startPostgres } from "@/e2e/support/postgres";
import { launch } from "@/e2e/support/server";
import { SCOPES } from "@/server/api/rest/resources";
import type { AppRouter } from "@/server/api/router";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { peakBytesOf, processorMsOf } from "./processes";
import { type Size, seed } from "./seed/seed";

/** `playproof serve` on a PostgreSQL of its own, with one seeded workspace. */
export interface Site {
  size: Size;
  url: string;
  dataDir: string;
  workspace: string;
  /** The owner's session, and an API key. */
  headers: Record<string, string>;
  api: TRPCClient<AppRouter>;
  /** A superuser's connection, for what the app does not tell. */
  admin: postgres.Sql;
  /** The most that the web process has had resident, so far. */
  peakBytes(): number;
  /** Used so far by the web process, its browser and the database. */
  processorMs(): number;
  stop(): Promise<unknown>;
}

export async function openSite(size: Size, defer: Defer): Promise<Site> {
  const dataDir = mkdtempSync(join(tmpdir(), "playproof-load-"));
  defer(() => rmSync(dataDir, { recursive: true, force: true }));
  const database = await startPostgres();
  defer(database.stop);
  const adminUrl = Object.assign(new URL(database.url), { username: "admin" }).href;
  const settings = {
    PORT: String(await freePort()),
    DATABASE_URL: database.url,
    PLAYPROOF_DATA_DIR: dataDir,
    PLAYPROOF_CONCURRENCY: "1",
    PLAYPROOF_ALLOW_PRIVATE: "127.0.0.1",
  };
  const url = `http://localhost:${settings.PORT}`;

  const platform = await openPlatform(loadConfig(settings));
  const { workspace, cookie, scope, api } = await newMember(platform);
  const { key } = await api.keys.create({ workspace, name: "Load", scopes: SCOPES });
  await platform.close();
  await seed(adminUrl, scope.workspaceId, size);

  const web = launch("serve", settings);
  defer(web.stop);
  await web.ready;
  const admin = postgres(adminUrl, { max: 1 });
  defer(() => admin.end());
  const headers = { cookie, origin: url, authorization: `Bearer ${key}` };
  return {
    ...{ size, url, dataDir, workspace, headers, admin },
    api: createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] }),
    peakBytes: () => peakBytesOf(web.pid),
    processorMs: () => processorMsOf(web.pid) + processorMsOf(database.pid()),
    stop: web.stop,
  };
}
