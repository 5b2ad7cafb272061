import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockFolder } from "./database/folder-lock";
import { loadSecrets } from "./secrets";

async function newFolder() {
  const folder = await mkdtemp(join(tmpdir(), "playproof-folder-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

test("a second process is refused by name, and the lock recovers after kill -9", async () => {
  const folder = await newFolder();
  const script = `
    const { lockFolder } = await import(${JSON.stringify(new URL("./database/folder-lock.ts", import.meta.url))});
    await lockFolder(process.argv[1]);
    console.log("locked");
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, folder]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  await expect(lockFolder(folder)).rejects.toThrow(`in use by another Playproof (process ${holder.pid})`);

  holder.kill("SIGKILL");
  await once(holder, "exit");
  await (await lockFolder(folder))();
  await (await lockFolder(folder))();
});

test("secrets are made once, kept private, and never replaced when damaged", async () => {
  const folder = await newFolder();
  const [first, second] = await Promise.all([loadSecrets(folder), loadSecrets(folder)]);
  expect(second).toEqual(first);
  expect(await loadSecrets(await newFolder())).not.toEqual(first);
  const path = join(folder, "secrets.json");
  expect((await stat(path)).mode & 0o077).toBe(0);

  await writeFile(path, "{");
  await expect(loadSecrets(folder)).rejects.toThrow("is damaged");
  expect(await readFile(path, "utf8")).toBe("{");
});
