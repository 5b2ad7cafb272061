import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "next-auth/jwt";
import { afterAll, beforeAll } from "vitest";
import { users } from "@/db/schema/accounts";
import { sessionCookie } from "@/server/api/request";
import { appRouter } from "@/server/api/router";
import { createContext } from "@/server/api/trpc";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import type { Platform } from "@/server/platform/platform";
import { authorise } from "@/server/services/workspaces/authorise";
import { createWorkspace } from "@/server/services/workspaces/create-workspace";
import { startPostgres, testsPostgres } from "./postgres";

export const DATABASES = testsPostgres ? ["PGlite", "PostgreSQL"] : ["PGlite"];

/** Opens a real platform for the enclosing suite. */
export function platformOn(database: string, env: Record<string, string> = {}) {
  const platform = {} as Platform;
  const cleanUps: (() => Promise<void>)[] = [];
  beforeAll(async () => {
    const dataDir = await mkdtemp(join(tmpdir(), "playproof-test-"));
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

export async function apiFor(platform: Platform, headers: Record<string, string> = {}) {
  return appRouter.createCaller(await createContext(platform, new Headers(headers)));
}

/** A signed-in user with a workspace of their own. It skips the password, whose hash is slow on purpose. */
export async function newMember(platform: Platform) {
  const id = randomUUID();
  const email = `${id}@example.com`;
  const { slug: workspace } = await platform.db.transaction(async (tx) => {
    await tx.insert(users).values({ id, email, passwordHash: "none" });
    return createWorkspace(tx, id, "Studio");
  });
  const { name } = sessionCookie(platform.config);
  const cookie = `${name}=${await encode({ token: { sub: id, email }, secret: platform.secrets.session, salt: name })}`;
  const scope = await authorise(platform, id, workspace);
  return { id, workspace, cookie, scope, api: await apiFor(platform, { cookie }) };
}

export type Member = Awaited<ReturnType<typeof newMember>>;
