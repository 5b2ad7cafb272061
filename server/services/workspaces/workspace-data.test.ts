import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { DAY } from "@/core/values/time";
import { dump, leaked, loadCases, rowsOf, seedWorld, type World } from "@/e2e/access/world";
import { DATABASES, platformOn } from "@/e2e/support/platform";
import { restAs } from "@/e2e/support/rest";
import { runningRun } from "@/e2e/support/runs";
import { unzip } from "@/e2e/support/unzip";
import { handleExport } from "@/server/api/handlers/export";
import { sweepFolders } from "../evidence/discard-folders";
import { readShare } from "../shares/read-share";

const all = await loadCases();

describe.each(DATABASES)("a workspace's data on %s", (database) => {
  const platform = platformOn(database);
  let mine: World;
  let theirs: World;
  beforeAll(async () => {
    [mine, theirs] = [await seedWorld(platform, all), await seedWorld(platform, all)];
  });

  test("an export has its rows and files, and no secret or row of another's", async () => {
    const { owner, ids } = mine;
    const get = (headers = {}) =>
      handleExport(
        new Request(`http://localhost/api/export?workspace=${owner.workspace}`, {
          headers: { cookie: owner.cookie, ...headers },
        }),
        platform,
      );
    expect((await get({ "sec-fetch-site": "cross-site" })).status).toBe(403);
    const files = await unzip(Buffer.from(await (await get()).arrayBuffer()));
    const games = String(files["rows/games.jsonl"])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id);
    expect(games).toContain(ids.gameId);
    expect(String(files[`evidence/${ids.runId}/attempt-1/frames/1.webp`])).toBe("picture");
    expect(files["rows/users.jsonl"]).toBeUndefined();

    const text = Object.values(files).join("\n");
    const secrets = (await dump(owner)).join().match(/v1\.[\w-]{16}\.[\w.-]+|(?<="token(_hash)?": ")[^"]+/g)!;
    expect(secrets.length).toBeGreaterThan(6);
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
    expect(leaked(await dump(theirs.owner), text)).toEqual([]);
  });

  test("deleting takes its rows, jobs, files, keys and links, and nothing of another's", async () => {
    const { owner, ids } = mine;
    const { api, workspace, scope } = owner;
    const others = await dump(theirs.owner);
    const rest = await restAs(owner);
    const { link } = await api.shares.create({ workspace, runId: ids.runId });
    const live = await runningRun(owner, {}, "https://games.example/live/");
    const stopped: string[] = [];
    platform.bus.onSignal(({ type, runId }) => type === "cancelled" && stopped.push(runId));
    const jobs = async () =>
      rowsOf(await platform.db.execute(sql`select 1 from pgboss.job where group_id = ${scope.workspaceId}`));
    expect(await jobs()).not.toEqual([]);

    await expect(api.workspaces.delete({ workspace, name: "studio" })).rejects.toThrow(
      /not this workspace's name/,
    );
    await api.workspaces.delete({ workspace, name: "Studio" });
    expect(await dump(owner)).toEqual([]);
    expect(await jobs()).toEqual([]);
    await expect.poll(() => stopped).toContain(live.id);
    expect((await rest("GET /games")).status).toBe(401);
    await expect(readShare(platform, link.split("/").at(-1)!)).rejects.toThrow(/no such link/);
    expect((await api.account.me()).workspaces).toEqual([]);
    const picture = ({ owner, ids }: World) =>
      platform.store.read(`${owner.scope.workspaceId}/${ids.runId}/attempt-1/frames/1.webp`);
    expect(await picture(mine)).toBeNull();

    const late = `${scope.workspaceId}/${live.id}/attempt-1/late.webp`;
    await platform.store.write(late, Buffer.from("from a worker that was stopping"));
    await sweepFolders(platform, Date.now() + DAY);
    expect(await platform.store.read(late)).toBeNull();
    expect(await picture(theirs)).not.toBeNull();
    expect(await dump(theirs.owner)).toEqual(others);
  });
});
