import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { restoreBackup } from "@/server/platform/backup/restore-backup";
import { writeBackup } from "@/server/platform/backup/write-backup";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { findBucketFault, openStore } from "@/server/platform/storage/open-store";
import { zipKey } from "@/server/services/builds/locations";
import { uploadBuild } from "@/server/services/builds/upload-build";
import { attemptKey } from "@/server/services/evidence/locations";
import { deleteGame } from "@/server/services/games/delete-game";
import { site } from "../agent/harness";
import { scratchFolder } from "../cli/cli";
import { arcade } from "../fixtures/arcade";
import { newDataFolder } from "../support/data-folder";
import { newMember } from "../support/platform";
import { startPostgres } from "../support/postgres";
import { launch } from "../support/server";
import { withZipFile, zipOf } from "../support/zips";
import { hasServices, startBrowserless, startS3 } from "./services";

const scratch = scratchFolder();
const PATIENTLY = { timeout: 240_000, interval: 250 };

describe.runIf(hasServices)("scaled out", () => {
  let s3: any;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3?.kill());

  test("a bucket keeps files by key, and removes one folder and not its namesakes", async () => {
    const store = await openStore(loadConfig(s3.env));
    const bytes = Buffer.from([0, 255, 10, 13]);
    for (const key of ["w/run/1.webp", "w/run/frames/2.webp", "w/run2/1.webp"]) await store.write(key, bytes);
    expect(await store.read("w/run/frames/2.webp")).toEqual(bytes);
    expect(await store.read("w/run2/../run/1.webp")).toBeNull();
    await store.removeFolder("w/run");
    expect(await store.read("w/run/frames/2.webp")).toBeNull();
    expect(await store.read("w/run2/1.webp")).toEqual(bytes);
  });

  test("a backup moves evidence from a folder to a bucket, and back", async () => {
    const installation = async (env = {}) => {
      const dataDir = await newDataFolder("PGlite");
      onTestFinished(() => rm(dataDir, { recursive: true }));
      return loadConfig({
        PLAYPROOF_DATA_DIR: dataDir,
        PLAYPROOF_LOG_LEVEL: "error",
        PLAYPROOF_SECRET: "s".repeat(32),
        ...env,
      });
    };
    const [file, bytes] = [join(scratch, "backup.zip"), Buffer.from([0, 255, 10, 13])];
    let platform = await openPlatform(await installation());
    const { workspaceId } = (await newMember(platform)).scope;
    const keys = [`${workspaceId}/run/1.webp`, `${workspaceId}/run/frames/2.webp`];
    for (const key of keys) await platform.store.write(key, bytes);
    // Large enough to be streamed.
    const [largeKey, large] = [`${workspaceId}/builds/1/build.zip`, randomBytes(5 * 2 ** 20)];
    await platform.store.write(largeKey, large);
    for (const env of [s3.env, {}]) {
      const { db, store, secrets, close } = platform;
      expect(await writeBackup({ db, store, secret: secrets.session }, file).finally(close)).toMatchObject({
        files: 3,
      });
      const config = await installation(env);
      await restoreBackup(config, file);
      platform = await openPlatform(config);
      expect(await Promise.all(keys.map(platform.store.read))).toEqual([bytes, bytes]);
      expect(large.equals((await platform.store.read(largeKey))!)).toBe(true);
    }
    await platform.close();
  });

  test("an uploaded build goes to the bucket whole, and leaves it with its game", async () => {
    const dataDir = await newDataFolder("PGlite");
    const platform = await openPlatform(
      loadConfig({ ...s3.env, PLAYPROOF_DATA_DIR: dataDir, PLAYPROOF_LOG_LEVEL: "error" }),
    );
    onTestFinished(() => platform.close().then(() => rm(dataDir, { recursive: true })));
    const { scope } = await newMember(platform);
    const zip = await zipOf({ "index.html": "A game", "data.bin": randomBytes(6 * 2 ** 20) });
    const build = await withZipFile(zip, (file) => uploadBuild(scope, file, { name: "Upload", label: "v1" }));
    const key = zipKey({ ...build, workspaceId: scope.workspaceId });
    const bucket = await openStore(loadConfig(s3.env));
    expect(zip.equals((await bucket.read(key))!)).toBe(true);
    await deleteGame(scope, build.gameId);
    expect(await bucket.read(key)).toBeNull();
  });

  test("a stream that fails stores nothing", async () => {
    const store = await openStore(loadConfig(s3.env));
    async function* content() {
      yield randomBytes(3 * 2 ** 20);
      throw new Error("The source broke.");
    }
    await expect(store.write("w/cut.zip", { size: 2 ** 23, content: content() })).rejects.toThrow(
      "source broke",
    );
    expect(await store.stream("w/cut.zip")).toBeNull();
  });

  test("a wrong key is named, with its fix", async () => {
    const store = await openStore(loadConfig({ ...s3.env, S3_SECRET_ACCESS_KEY: "wrong" }));
    expect((await findBucketFault(store))?.fix).toContain("S3_SECRET_ACCESS_KEY");
  });

  test("two workers share runs and a pool, and a run whose server dies ends on the other", async () => {
    const [database, doomed, lasting] = await Promise.all([
      startPostgres(),
      startBrowserless({ concurrent: 1 }),
      startBrowserless({ concurrent: 1 }),
    ]);
    onTestFinished(async () => void (await Promise.all([database.stop(), doomed.kill(), lasting.kill()])));
    const game = await site({ "/one": arcade(), "/two": arcade() });
    const settingsOf = (name) => ({
      ...s3.env,
      DATABASE_URL: database.url,
      BROWSERLESS_URLS: `${doomed.url},${lasting.url}`,
      CHROME_PATH: "no-browser",
      PLAYPROOF_SECRET: "s".repeat(32),
      PLAYPROOF_CONCURRENCY: "1",
      PLAYPROOF_ALLOW_PRIVATE: new URL(game.url).host,
      PLAYPROOF_DATA_DIR: join(scratch, name),
    });
    const web = await openPlatform(loadConfig({ ...settingsOf("web"), PLAYPROOF_LOG_LEVEL: "error" }));
    const workers = ["first", "second"].map((name) => launch("worker", settingsOf(name)));
    onTestFinished(async () => void (await Promise.all([web.close(), ...workers.map(({ stop }) => stop())])));
    await Promise.all(workers.map(({ ready }) => ready));

    const { api, workspace } = await newMember(web);
    const heard = new Set();
    const pictures = new Map();
    web.bus.onSignal(
      (signal) => signal.type === "progress" && heard.add(`${signal.runId} ${signal.event.phase}`),
    );
    const runIds: string[] = [];
    web.bus.onPicture(
      (runId, jpeg) => pictures.set(runId, jpeg),
      (runId) => runId === runIds[0],
    );
    for (const path of ["one", "two"])
      runIds.push((await api.games.checkUrl({ workspace, url: game.url + path })).runId);
    await expect.poll(() => runIds.every((id) => heard.has(`${id} discovery`)), PATIENTLY).toBe(true);
    await doomed.kill();

    const runs = () => Promise.all(runIds.map((runId) => api.runs.get({ workspace, runId })));
    await expect.poll(async () => (await runs()).every(({ verdict }) => verdict), PATIENTLY).toBe(true);
    const ended = await runs();
    expect(ended.map(({ verdict }) => verdict)).toEqual(["playable", "playable"]);
    expect(ended.map(({ attempt }) => attempt).toSorted()).toEqual([1, 2]);
    for (const run of ended) {
      const folder = attemptKey(run);
      expect(await web.store.read(`${folder}/report.json`)).not.toBeNull();
    }
    expect(readdirSync(join(scratch, "first"))).toEqual([]);
    expect([...pictures.keys()]).toEqual([runIds[0]]);
    expect([...pictures.get(runIds[0]).subarray(-2)]).toEqual([0xff, 0xd9]);
    expect(await api.pool.servers({ workspace })).toMatchObject([
      { fault: { kind: "unreachable" } },
      { fault: null },
    ]);
    expect(workers.map(({ output }) => output()).join()).not.toContain("secret-token");
  });
});
