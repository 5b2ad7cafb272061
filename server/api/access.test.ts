import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { isAtLeast, ROLES, type Role } from "@/core/workspace/roles";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { columnList, listTables as describeTables } from "@/db/tables";
import { withToken, withUser } from "@/db/with-workspace";
import type { ProcedureCase, RouteCase } from "@/e2e/access/cases";
import {
  appFiles,
  dump,
  gather,
  leaked,
  listTables,
  loadCases,
  rowsOf,
  seedWorld,
  type World,
} from "@/e2e/access/world";
import { joinPartner } from "@/e2e/support/members";
import { apiFor, DATABASES, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { restAs, restClient } from "@/e2e/support/rest";
import { GAME_URL } from "@/e2e/support/runs";
import { sharePlatform } from "@/server/platform/platform";
import { attemptKey, evidenceUrl } from "@/server/services/evidence/locations";
import { startRecording } from "@/server/services/recordings/start-recording";
import { listProgress } from "@/server/services/runs/list-progress";
import { inScope } from "@/server/services/scope";
import { handleEvidence } from "./handlers/evidence";
import { handleTrpc } from "./handlers/trpc";
import { OPERATIONS, type Operation, SCOPES } from "./rest/resources";
import { appRouter } from "./router";

// When a test here says that something has no case, add one to a file in e2e/access.
const all = await loadCases();
const outside = Object.keys(gather(all, "outsideWorkspaces"));
const shared = Object.keys(gather(all, "sharedTables"));
const procedures: Record<string, any> = appRouter._def.procedures;

/** Written out, so that a permission which opens more to partners than it should fails here. */
const isWithinProjects = (path: string) =>
  /^(games|runs|shares|badges)\.|^builds\.(?!approve)|^catalogue\.(check|matchingIds|search)$|^dashboard\.(choices|wall)|^incidents\.(csv|get|list)$|^(changes|portals|projects)\.list$/.test(
    path,
  );
const LIMITED_KEY_SCOPES = SCOPES.filter((scope) =>
  /^(games|builds|runs):|^(projects|incidents|changes):read/.test(scope),
);

const causeOf = (work: Promise<unknown>) =>
  work.then(
    () => "allowed",
    (error) => error.cause.message,
  );
const call = (api: any, path: string, input: unknown): Promise<{ code: string; answer?: unknown }> =>
  path
    .split(".")
    .reduce(
      (node, name) => node[name],
      api,
    )(input)
    .then(
      (answer: unknown) => ({ code: "OK", answer }),
      ({ code, message }: any) => ({ code, answer: message }),
    );
const below = (needed: Role) => ROLES.filter((role) => !isAtLeast(role, needed));

describe.each(DATABASES)("another workspace and a viewer, on %s", (database) => {
  const platform = platformOn(database);
  let world: World;
  let owner: Member;
  let stranger: Member;
  let ids: World["ids"];
  let folder: string;
  let tables: { name: string; forced: boolean }[];

  beforeAll(async () => {
    sharePlatform(platform);
    world = await seedWorld(platform, all);
    ({ owner, ids } = world);
    stranger = await newMember(platform);
    folder = attemptKey({ workspaceId: owner.scope.workspaceId, id: ids.runId, attempt: 1 });
    await platform.store.write(`${folder}/page.html`, Buffer.from("<script></script>"));
    tables = (await listTables(platform)).filter(({ name }) => !shared.includes(name));
  });

  test("every table forces row-level security, and hides and protects its rows", async () => {
    expect(tables.length).toBeGreaterThanOrEqual(10);
    const described = await platform.db.transaction(describeTables);
    for (const { name, forced } of tables) {
      expect(forced, `${name} needs row security, or a place in sharedTables`).toBe(true);
      const table = sql.identifier(name);
      const column = sql.identifier(name === "workspaces" ? "id" : "workspace_id");
      const theirs = sql`${column} = ${owner.scope.workspaceId}`;
      const as = async (member: Member, query: any) =>
        rowsOf(await inScope(member.scope, (tx) => tx.execute(query)));

      expect(await as(stranger, sql`select 1 from ${table} where ${theirs}`), name).toEqual([]);
      for (const change of [sql`update ${table} set ${column} = ${column}`, sql`delete from ${table}`]) {
        const changed = await as(stranger, sql`${change} where ${theirs} returning 1`).catch(
          ({ cause }) => cause.message,
        );
        // Nobody rewrites the audit log or a template's versions, not even their own.
        expect(changed, name).toEqual(
          ["audit_entries", "template_versions"].includes(name) ? `permission denied for table ${name}` : [],
        );
      }
      const select = sql`select 1 from ${table}`;
      expect(rowsOf(await withToken(platform.db, "made-up", (tx) => tx.execute(select))), name).toEqual([]);
      const [own] = await as(owner, sql`select to_jsonb(t)::text as row from ${table} t limit 1`);
      expect(own, `${name} needs a row from a seed for this test to mean anything`).toBeDefined();
      const written = columnList(described.find((one) => one.name === name)!.columns);
      const copy = sql`insert into ${table} (${written}) overriding system value select ${written} from jsonb_populate_record(null::${table}, ${own.row}::text::jsonb)`;
      expect(await causeOf(as(stranger, copy)), name).toMatch(/row-level security/);
    }
  });

  test("every foreign key between tenant tables includes the workspace", async () => {
    const keys = rowsOf(
      await platform.db.execute(sql`
        select conrelid::regclass::text as name, pg_get_constraintdef(oid) as text from pg_constraint
        where contype = 'f' and connamespace = 'public'::regnamespace and confrelid <> 'users'::regclass`),
    );
    expect(keys.length).toBeGreaterThanOrEqual(10);
    for (const { name, text } of keys)
      if (!shared.includes(name)) expect(text).toMatch(/^FOREIGN KEY \(workspace_id/);
    const borrowed = inScope(stranger.scope, (tx) =>
      tx.insert(runs).values({ gameId: ids.gameId, target: GAME_URL }),
    );
    expect(await causeOf(borrowed)).toMatch(/foreign key/);
  });

  test("a workspace's transaction cannot read accounts or the queue, and a user's cannot read games", async () => {
    for (const table of [...shared, "pgboss.job"]) {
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

  test("every procedure, route and page has a case", () => {
    const pages = appFiles("page").filter(({ path }) => !path.startsWith("/[workspace]"));
    const existing = [
      ...Object.keys(procedures),
      ...[...appFiles("route"), ...pages].map(({ path }) => path),
    ];
    const covered = Object.keys({ ...gather(all, "procedures", ids), ...gather(all, "routes", ids) });
    expect([...covered, ...outside].sort()).toEqual(existing.sort());
  });

  test("every procedure refuses a visitor, a lower role, and another workspace's name and ids", async () => {
    const before = await dump(owner);
    const visitor = await apiFor(platform, { cookie: "playproof.session=made-up" });
    for (const [path, given] of Object.entries<ProcedureCase>(gather(all, "procedures", ids))) {
      const input = { ...given.input, ...given.ids, ...given.filters, workspace: owner.workspace };
      expect.soft((await call(visitor, path, input)).code, `${path} as a visitor`).toBe("UNAUTHORIZED");
      expect.soft((await call(stranger.api, path, input)).code, `${path} as a stranger`).toBe("NOT_FOUND");
      for (const role of below(given.role)) {
        expect.soft((await call(world[role].api, path, input)).code, `${path} as ${role}`).toBe("FORBIDDEN");
      }
      if (procedures[path]._def.type === "mutation" && path !== "workspaces.leave") {
        expect.soft(given.role, `${path} changes something`).not.toBe("viewer");
      }
      const atHome = await call(stranger.api, path, { ...input, workspace: stranger.workspace });
      if (given.ids) expect.soft(atHome.code, `${path} with borrowed ids`).toBe("NOT_FOUND");
      expect.soft(leaked(before, atHome, input), path).toEqual([]);
    }
    expect(await dump(owner)).toEqual(before);
    expect(leaked(before, await stranger.api.account.me())).toEqual([]);
  });

  test("the same inputs pass for the right role, so those refusals mean something", async () => {
    let spare = await seedWorld(platform, all);
    const attempt = (path: string) => {
      const { role, input, ids, filters }: ProcedureCase = gather(all, "procedures", spare.ids)[path];
      return call(spare[role].api, path, { ...input, ...ids, ...filters, workspace: spare.owner.workspace });
    };
    const destroys = (path: string) => Number(/delete|remove|revoke|leave/i.test(path));
    for (const path of Object.keys(gather(all, "procedures", ids)).sort(
      (a, b) => destroys(a) - destroys(b),
    )) {
      let result = await attempt(path);
      if (result.code === "NOT_FOUND") {
        // An earlier call deleted what this one needs.
        spare = await seedWorld(platform, all);
        result = await attempt(path);
      }
      expect.soft(result.code, `${path}: ${result.answer}`).toMatch(/^(OK|CONFLICT)$/);
    }
  });

  test("every route refuses a visitor, a lower role, and another workspace's name and ids", async () => {
    const cases: Record<string, RouteCase> = gather(all, "routes", ids);
    for (const { path, file } of appFiles("route").filter((route) => route.path in cases)) {
      const { role, url, namesRow, method = "GET", body } = cases[path]!;
      const handlers = await import(file);
      expect(
        Object.keys(handlers).filter((name) => /^[A-Z]+$/.test(name)),
        path,
      ).toEqual([method]);
      const send = (cookie: string, { workspace, scope } = owner): Promise<Response> => {
        const origin = platform.config.publicUrl;
        const init = { method, body, headers: { cookie, origin } };
        return handlers[method](new Request(origin + url(workspace, scope.workspaceId), init));
      };
      const before = await dump(owner);
      expect((await send("")).status, path).toBe(401);
      expect((await send(stranger.cookie)).status, path).toBe(404);
      for (const lower of below(role)) expect((await send(world[lower].cookie)).status, path).toBe(403);
      const atHome = await send(stranger.cookie, stranger);
      if (namesRow) expect(atHome.status, path).toBe(404);
      expect(leaked(before, await atHome.text(), url("", "")), path).toEqual([]);
      expect(await dump(owner)).toEqual(before);
      expect((await send(world[role].cookie)).status, path).toBeLessThan(300);
    }
  });

  test("every REST endpoint refuses no key, a key without its scope, and another workspace's key", async () => {
    const mine = await seedWorld(platform, all);
    const cases = gather(all, "endpoints", mine.ids);
    expect(Object.keys(cases).sort()).toEqual(
      OPERATIONS.map(({ method, path }) => `${method} ${path}`).sort(),
    );
    const [own, other, anonymous] = [
      await restAs(mine.owner),
      await restAs(stranger),
      restClient(platform, undefined),
    ];
    const readOnly = await restAs(
      mine.owner,
      SCOPES.filter((scope) => scope.endsWith(":read")),
    );
    const lacking: Record<string, typeof own> = {};
    const deletes = ({ method, path }: Operation) =>
      Number(method === "DELETE") + Number(path === "/games/{gameId}" && method === "DELETE");
    // A key's last use is noted, even when its request is refused.
    const rows = async () => (await dump(mine.owner)).filter((row) => !row.includes("last_used_at"));

    for (const { method, path, tag } of [...OPERATIONS].sort((a, b) => deletes(a) - deletes(b))) {
      const { query, body, namesRow } = cases[`${method} ${path}`];
      const route = `${method} ${path.replace(/{(\w+)}/g, (_, name) => mine.ids[name])}?${new URLSearchParams(query)}`;
      lacking[tag] ??= await restAs(
        mine.owner,
        SCOPES.filter((scope) => !scope.startsWith(`${tag}:`)),
      );
      const unscoped = lacking[tag];
      const before = await rows();
      expect((await anonymous(route, body, { cookie: mine.owner.cookie })).status, route).toBe(401);
      expect((await unscoped(route, body)).status, route).toBe(403);
      if (method !== "GET") expect((await readOnly(route, body)).status, route).toBe(403);
      const foreign = await other(route, body);
      if (namesRow || path.includes("{")) expect(foreign.status, route).toBe(404);
      expect(leaked(before, foreign.body, route), route).toEqual([]);
      expect(await rows(), route).toEqual(before);
      const allowed = await own(route, body);
      expect([200, 201, 204, 409], `${route} ${JSON.stringify(allowed.body)}`).toContain(allowed.status);
    }
  });

  test("a member or a key that is limited to projects reaches nothing of another project, by any procedure, route or endpoint", async () => {
    const mine = await seedWorld(platform, all);
    const { workspace, scope } = mine.owner;
    const partner = await joinPartner(mine.owner);
    const { key } = await mine.owner.api.keys.create({
      workspace,
      name: "Partner",
      scopes: LIMITED_KEY_SCOPES,
      projectIds: [partner.projectId],
    });
    const rows = async () => (await dump(mine.owner)).filter((row) => !row.includes("last_used_at"));
    const before = await rows();
    const seenIn = (answer: unknown, asked: unknown) => leaked(before, answer, [asked, partner.knows]);

    for (const [path, given] of Object.entries<ProcedureCase>(gather(all, "procedures", mine.ids))) {
      if (path === "workspaces.leave") continue;
      const input = { ...given.input, ...given.ids, ...given.filters, workspace };
      const result = await call(partner.api, path, input);
      const expected = !isWithinProjects(path) ? "FORBIDDEN" : given.ids ? "NOT_FOUND" : "OK";
      expect.soft(result.code, path).toBe(expected);
      expect.soft(seenIn(result, input), path).toEqual([]);
      // Without its filter, a list is of all that the caller can see.
      if (given.filters)
        expect
          .soft(seenIn(await call(partner.api, path, { ...given.input, workspace }), ""), path)
          .toEqual([]);
    }
    const routes: Record<string, RouteCase> = gather(all, "routes", mine.ids);
    for (const { path, file } of appFiles("route").filter((route) => route.path in routes)) {
      const { url, namesRow, method = "GET", body } = routes[path]!;
      const origin = platform.config.publicUrl;
      const request = new Request(origin + url(workspace, scope.workspaceId), {
        method,
        body,
        headers: { cookie: partner.cookie, origin },
      });
      expect.soft((await (await import(file))[method](request)).status, path).toBe(namesRow ? 404 : 403);
    }
    const endpoints = gather(all, "endpoints", mine.ids);
    for (const { method, path, scope: needed } of OPERATIONS) {
      const { query, body, namesRow } = endpoints[`${method} ${path}`];
      const route = `${method} ${path.replace(/{(\w+)}/g, (_, name) => mine.ids[name])}?${new URLSearchParams(namesRow || path.includes("{") ? query : {})}`;
      const answer = await restClient(platform, key)(route, body);
      const status = !LIMITED_KEY_SCOPES.includes(needed) ? 403 : namesRow || path.includes("{") ? 404 : 200;
      expect.soft(answer.status, route).toBe(status);
      expect.soft(seenIn(answer.body, route), route).toEqual([]);
    }
    // What they have added to their own project aside.
    expect(await rows()).toEqual(expect.arrayContaining(before));
    await expect(listProgress(partner.scope, mine.ids.runId, 0)).rejects.toThrow("no such run");
    await expect(startRecording(partner.scope, mine.ids.gameId)).rejects.toThrow("limited to projects");
  });

  test("evidence is served from its run's folder only, and never as a page", async () => {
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
          body: JSON.stringify({ workspace: owner.workspace, name: "From a page" }),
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
