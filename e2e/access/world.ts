import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { sql } from "drizzle-orm";
import { packageRoot } from "@/server/platform/package-root";
import type { Platform } from "@/server/platform/platform";
import { attemptKey } from "@/server/services/evidence/locations";
import { inScope } from "@/server/services/scope";
import { joinAs, type Member, newMember } from "../support/members";
import { finishedRun } from "../support/runs";
import type { AccessCases } from "./cases";

export const rowsOf = (result: any): any[] => result.rows ?? [...result];

export async function loadCases(): Promise<AccessCases<any>[]> {
  const folder = join(packageRoot(), "e2e/access");
  const files = readdirSync(folder).filter((name) => name.endsWith(".cases.ts"));
  const modules = await Promise.all(files.map((name) => import(pathToFileURL(join(folder, name)).href)));
  return modules.map((module) => module.default);
}

/** One kind of case, from every file. */
export function gather(all: AccessCases<any>[], kind: keyof AccessCases, ids?: object): Record<string, any> {
  const parts = all.map((cases) => cases[kind] as any);
  return Object.assign({}, ...parts.map((part) => (typeof part === "function" ? part(ids) : part)));
}

/** The app's pages or routes, as their paths and files. */
export function appFiles(name: "page" | "route") {
  const app = join(packageRoot(), "app");
  return readdirSync(app, { recursive: true, encoding: "utf8" })
    .filter((file) => new RegExp(`(^|[\\\\/])${name}\\.tsx?$`).test(file))
    .map((file) => {
      const parts = dirname(file).split(sep);
      return { path: `/${parts.filter((part) => !/^[.(]/.test(part)).join("/")}`, file: join(app, file) };
    });
}

/** A workspace with a row in every table, and someone in each role. */
export async function seedWorld(platform: Platform, all: AccessCases<any>[]) {
  const owner = await newMember(platform);
  const run = await finishedRun(owner, "playable");
  await platform.store.write(`${attemptKey(run)}/frames/1.webp`, Buffer.from("picture"));
  const [project] = await owner.api.projects.list({ workspace: owner.workspace });
  const basics = { runId: run.id, gameId: run.gameId, projectId: project!.id };
  const ids: Record<string, any> = { ...basics };
  for (const cases of all) Object.assign(ids, await cases.seed?.(owner, basics));
  const viewer = await joinAs(owner, "viewer");
  return { ids, owner, viewer, member: await joinAs(owner, "member"), admin: await joinAs(owner, "admin") };
}

export type World = Awaited<ReturnType<typeof seedWorld>>;

export async function listTables({ db }: Platform): Promise<{ name: string; forced: boolean }[]> {
  return rowsOf(
    await db.execute(sql`
      select relname as name, relrowsecurity and relforcerowsecurity as forced from pg_class
      where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v', 'm')`),
  );
}

/** Every row that a workspace has, as text. */
export async function dump({ scope }: Member) {
  const tables = (await listTables(scope.platform)).filter(({ forced }) => forced);
  const selects = tables.map(
    ({ name }) => sql`select to_jsonb(t)::text as row from ${sql.identifier(name)} t`,
  );
  const rows = await inScope(scope, (tx) => tx.execute(sql.join(selects, sql` union all `)));
  return rowsOf(rows)
    .map(({ row }) => row as string)
    .sort();
}

/** The ids of a workspace and its rows that `answer` mentions, and that `asked` did not. */
export function leaked(rows: string[], answer: unknown, asked: unknown = "") {
  const ids = new Set(rows.join().match(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g));
  const [said, known] = [JSON.stringify(answer ?? null), JSON.stringify(asked)];
  return [...ids].filter((id) => said.includes(id) && !known.includes(id));
}
