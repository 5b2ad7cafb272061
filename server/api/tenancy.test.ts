import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { withUser } from "@/db/with-workspace";
import { apiFor, DATABASES, type Member, newMember, platformOn } from "@/e2e/app/support/platform";
import { finishedRun, GAME_URL } from "@/e2e/app/support/runs";
import { attemptKey, evidenceUrl } from "@/server/services/evidence/locations";
import { inScope } from "@/server/services/scope";
import { handleEvidence } from "./handle-evidence";
import { handleTrpc } from "./handle-trpc";
import { appRouter } from "./router";

const rowsOf = (result: any): any[] => result.rows ?? [...result];
const causeOf = (work: Promise<unknown>) =>
  work.then(
    () => "allowed",
    (error) => error.cause.message,
  );
const call = (api: any, path: string, input: unknown) =>
  path.split(".").reduce((node, name) => node[name], api)(input);

describe.each(DATABASES)("another workspace, on %s", (database) => {
  const platform = platformOn(database);
  let owner: Member;
  let stranger: Member;
  let ids: { runId: string; gameId: string; projectId: string };
  let folder: string;
  let tables: { name: string; forced: boolean }[];

  beforeAll(async () => {
    owner = await newMember(platform);
    stranger = await newMember(platform);
    const { workspace, api } = owner;
    const run = await finishedRun(owner, "playable");
    await api.runs.replay({ workspace, runId: run.id });
    ids = { runId: run.id, gameId: run.gameId, projectId: (await api.projects.list({ workspace }))[0]!.id };
    folder = attemptKey(run);
    await platform.store.write(`${folder}/frames/1.webp`, Buffer.from("picture"));
    await platform.store.write(`${folder}/page.html`, Buffer.from("<script></script>"));
    tables = rowsOf(
      await platform.db.execute(sql`
        select relname as name, relrowsecurity and relforcerowsecurity as forced from pg_class
        where relnamespace = 'public'::regnamespace and relkind = 'r' and relname <> 'users'`),
    );
  });

  test("every table forces row-level security, and hides and protects its rows", async () => {
    expect(tables.length).toBeGreaterThanOrEqual(10);
    for (const { name, forced } of tables) {
      expect(forced, name).toBe(true);
      const table = sql.identifier(name);
      const column = sql.identifier(name === "workspaces" ? "id" : "workspace_id");
      const theirs = sql`${column} = ${owner.scope.workspaceId}`;
      const as = async (member: Member, query: any) =>
        rowsOf(await inScope(member.scope, (tx) => tx.execute(query)));

      expect(await as(stranger, sql`select 1 from ${table} where ${theirs}`), name).toEqual([]);
      expect(
        await as(stranger, sql`update ${table} set ${column} = ${column} where ${theirs} returning 1`),
        name,
      ).toEqual([]);
      expect(await as(stranger, sql`delete from ${table} where ${theirs} returning 1`), name).toEqual([]);
      const [own] = await as(owner, sql`select to_jsonb(t)::text as row from ${table} t limit 1`);
      expect(own, `${name} needs a row for this test to mean anything`).toBeDefined();
      const copy = sql`insert into ${table} overriding system value select * from jsonb_populate_record(null::${table}, ${own.row}::text::jsonb)`;
      expect(await causeOf(as(stranger, copy)), name).toMatch(/row-level security/);
    }
  });

  test("every foreign key between tenant tables includes the workspace", async () => {
    const keys = rowsOf(
      await platform.db.execute(sql`
        select pg_get_constraintdef(oid) as text from pg_constraint
        where contype = 'f' and connamespace = 'public'::regnamespace and confrelid <> 'users'::regclass`),
    );
    expect(keys.length).toBeGreaterThanOrEqual(10);
    for (const { text } of keys) expect(text).toMatch(/^FOREIGN KEY \(workspace_id/);
    const borrowed = inScope(stranger.scope, (tx) =>
      tx.insert(runs).values({ gameId: ids.gameId, target: GAME_URL }),
    );
    expect(await causeOf(borrowed)).toMatch(/foreign key/);
  });

  test("a workspace's transaction cannot read accounts or the queue, and a user's cannot read games", async () => {
    for (const table of ["users", "pgboss.job"]) {
      const read = inScope(owner.scope, (tx) => tx.execute(sql`select 1 from ${sql.raw(table)}`));
      expect(await causeOf(read)).toMatch(/permission denied/);
    }
    expect(await withUser(platform.db, owner.id, (tx) => tx.select().from(games))).toEqual([]);
  });

  test("queueing a job leaves the transaction confined", async () => {
    const seen = await inScope(stranger.scope, async (tx) => {
      await platform.queue.add(tx, { kind: "run", workspaceId: stranger.scope.workspaceId, id: ids.runId });
      return tx.select().from(games);
    });
    expect(seen).toEqual([]);
  });

  test("every procedure refuses a visitor, another workspace's name, and another workspace's ids", async () => {
    const { runId, gameId, projectId } = ids;
    const byId = {
      "projects.rename": { projectId, name: "Taken" },
      "projects.delete": { projectId },
      "games.get": { gameId },
      "games.checkUrl": { url: GAME_URL, settings: { projectId } },
      "games.update": { gameId, settings: { name: "Taken" } },
      "games.delete": { gameId },
      "runs.get": { runId },
      "runs.start": { gameId },
      "runs.cancel": { runId },
      "runs.pin": { runId, pinned: true },
      "runs.replay": { runId },
    };
    const byWorkspace = {
      "projects.list": {},
      "projects.create": { name: "Taken" },
      "games.list": {},
      "games.checkSample": { sample: "working" },
      "runs.list": { gameId },
    };
    const outsideWorkspaces = ["account.anyExists", "account.signUp", "account.me"];
    const inputs = { ...byId, ...byWorkspace };
    expect(Object.keys(appRouter._def.procedures).sort()).toEqual(
      [...Object.keys(inputs), ...outsideWorkspaces].sort(),
    );

    const before = await owner.api.games.list({ workspace: owner.workspace });
    const visitor = await apiFor(platform, { cookie: "playproof.session=made-up" });
    for (const [path, input] of Object.entries(inputs)) {
      const theirs = { ...input, workspace: owner.workspace };
      await expect(call(visitor, path, theirs), path).rejects.toMatchObject({ code: "UNAUTHORIZED" });
      await expect(call(stranger.api, path, theirs), path).rejects.toMatchObject({ code: "NOT_FOUND" });
    }
    for (const [path, input] of Object.entries(byId)) {
      const mixed = { ...input, workspace: stranger.workspace };
      await expect(call(stranger.api, path, mixed), path).rejects.toMatchObject({ code: "NOT_FOUND" });
    }
    expect((await stranger.api.runs.list({ workspace: stranger.workspace, gameId })).runs).toEqual([]);
    expect((await stranger.api.account.me()).workspaces.map(({ slug }) => slug)).toEqual([
      stranger.workspace,
    ]);
    expect(await owner.api.games.list({ workspace: owner.workspace })).toEqual(before);
  });

  test("evidence is served to its own workspace only, and never as a page", async () => {
    const get = (key: string, cookie = "") =>
      handleEvidence(new Request(`http://localhost${evidenceUrl(key)}`, { headers: { cookie } }), platform);
    const key = `${folder}/frames/1.webp`;
    const own = await get(key, owner.cookie);
    expect([own.status, own.headers.get("content-type"), await own.text()]).toEqual([
      200,
      "image/webp",
      "picture",
    ]);
    expect((await get(`${folder}/page.html`, owner.cookie)).headers.get("content-type")).toBe(
      "application/octet-stream",
    );

    expect((await get(key)).status).toBe(401);
    expect((await get(key, stranger.cookie)).status).toBe(404);
    expect(
      (await get(key.replace(owner.scope.workspaceId, stranger.scope.workspaceId), stranger.cookie)).status,
    ).toBe(404);
    for (const path of ["frames", "frames/2.webp", "..%2f..%2f..%2f..%2fsecrets.json", "frames/1.webp%00"]) {
      expect((await get(`${folder}/${path}`, owner.cookie)).status, path).toBe(404);
    }
    expect(await platform.store.read("../secrets.json")).toBeNull();
  });

  test("a change from another origin is refused, even with the session", async () => {
    const post = (origin: string) =>
      handleTrpc(
        new Request("http://localhost:3000/api/trpc/projects.create", {
          method: "POST",
          headers: { cookie: owner.cookie, origin, "content-type": "application/json" },
          body: JSON.stringify({ workspace: owner.workspace, name: "Portal" }),
        }),
        platform,
      );
    expect((await post("http://localhost:8080")).status).toBe(403);
    expect((await post("null")).status).toBe(403);
    expect((await post("http://localhost:3000")).status).toBe(200);
    const repeated = await post("http://localhost:3000");
    expect(await repeated.json()).toMatchObject({
      error: { message: "There is already a project with that name." },
    });
  });
});
