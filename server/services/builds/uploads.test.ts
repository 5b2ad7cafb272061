import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { newDataFolder } from "@/e2e/support/data-folder";
import { DATABASES, type Member, newMember, platformOn } from "@/e2e/support/platform";
import { startPostgres } from "@/e2e/support/postgres";
import { restAs, restClient } from "@/e2e/support/rest";
import { smallZip } from "@/e2e/support/zips";
import { handleUpload } from "@/server/api/handlers/upload";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { fillFolder, sweepFolders } from "../evidence/discard-folders";
import { inScope } from "../scope";

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? [entry.name] : [],
  );

describe.each(DATABASES)("on %s", (database) => {
  test("after kill -9 during an upload, the retry is taken at once and the part file goes", async () => {
    const dataDir = await newDataFolder(database);
    const server = database === "PostgreSQL" ? await startPostgres() : undefined;
    onTestFinished(async () => void (await Promise.all([server?.stop(), rm(dataDir, { recursive: true })])));
    const env = {
      PLAYPROOF_DATA_DIR: dataDir,
      DATABASE_URL: server?.url ?? "",
      PLAYPROOF_LOG_LEVEL: "error",
    };
    let platform = await openPlatform(loadConfig(env));
    const { api, workspace } = await newMember(platform);
    const { key } = await api.keys.create({ workspace, name: "CI", scopes: ["builds:write"] });
    await platform.close();

    const [zip, file] = [await smallZip(), join(dataDir, "build.zip")];
    await writeFile(file, zip);
    const child = spawn(process.execPath, ["--import=tsx", "e2e/support/dying-upload.ts", key, file], {
      env: { ...process.env, ...env },
      stdio: "inherit",
    });
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    expect(filesUnder(join(dataDir, "evidence"))).toEqual([expect.stringMatching(/^\./)]);

    platform = await openPlatform(loadConfig(env));
    try {
      const retry = await restClient(platform, key)("POST /builds?name=Hop", zip, {
        "idempotency-key": "deploy",
      });
      expect(retry.status).toBe(201);
      await sweepFolders(platform, Date.now());
      expect(filesUnder(join(dataDir, "evidence"))).toEqual(["build.zip"]);
    } finally {
      await platform.close();
    }
  });
});

describe(`on ${DATABASES.at(-1)}`, () => {
  const platform = platformOn(DATABASES.at(-1));
  const titled = (title: string) => smallZip(`<title>${title}</title>`);

  async function fromPage({ cookie, workspace }: Member, query: Record<string, string>) {
    const { publicUrl } = platform.config;
    const request = new Request(`${publicUrl}/api/uploads?${new URLSearchParams({ workspace, ...query })}`, {
      method: "POST",
      headers: { cookie, origin: publicUrl },
      body: new Uint8Array(await smallZip()),
    });
    const response = await handleUpload(request, platform);
    return { status: response.status, body: await response.json() };
  }

  test("no sweep takes the folder of an upload that is still under way", async () => {
    const { scope } = await newMember(platform);
    const sweeper = platform.config.databaseUrl ? await openPlatform(platform.config) : undefined;
    const folder = `${scope.workspaceId}/builds/slow`;
    await fillFolder(platform, folder, async (keep) => {
      await platform.store.write(`${folder}/build.zip`, Buffer.from("zip"));
      await sweepFolders(sweeper ?? platform, Date.now());
      await inScope(scope, keep);
    }).finally(sweeper?.close);
    await sweepFolders(platform, Number(new Date("2100-01-01")));
    expect(String(await platform.store.read(`${folder}/build.zip`))).toBe("zip");
  });

  test("the API refuses another game's build under a known name, unless it is told to take it", async () => {
    const member = await newMember(platform);
    const rest = await restAs(member);
    const { body: first } = await rest("POST /builds?name=build", await titled("Space Hop v1.2 (3fa9c1e)"));
    expect(first).toMatchObject({ gameName: "build", isNewGame: true });
    expect(await rest("POST /builds?name=Build", await titled("Space Hop 2"))).toMatchObject({
      status: 409,
      body: { error: { message: expect.stringContaining("may be another game") } },
    });
    expect((await rest(`GET /games/${first.gameId}`)).body.buildId).toBe(first.id);
    expect(filesUnder(join(platform.config.dataDir, "evidence", member.scope.workspaceId))).toHaveLength(1);

    const same = { gameId: first.gameId, isNewGame: false };
    expect(
      (await rest("POST /builds?name=build", await titled("Space Hop v1.3 (77b01de)"))).body,
    ).toMatchObject(same);
    expect((await rest("POST /builds?name=build&existing=use", await titled("Renamed"))).body).toMatchObject(
      same,
    );
  });

  test("a page's upload has the form's options, and replaces no game's build unasked", async () => {
    const member = await newMember(platform);
    const { api, workspace } = member;
    const options = { devices: ["mobile"], locale: "ja-JP", tags: ["new"] };
    const { body } = await fromPage(member, { name: "build", settings: JSON.stringify(options) });
    const run = await api.runs.get({ workspace, runId: body.runId });
    expect(run).toMatchObject({ device: "mobile", locale: "ja-JP" });

    expect((await fromPage(member, { name: "build" })).status).toBe(409);
    for (const settings of ["{", '{"locale":"english"}'])
      expect((await fromPage(member, { name: "other", settings })).status).toBe(400);
    expect(await api.games.list({ workspace })).toMatchObject([{ ...options, buildId: run.buildId }]);

    await fromPage(member, { name: "build", existing: "use", settings: '{"locale":"de"}' });
    const [game] = await api.games.list({ workspace });
    expect(game).toMatchObject({ ...options, locale: "de" });
    expect(game!.buildId).not.toBe(run.buildId);
  });
});
