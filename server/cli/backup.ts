import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { plural } from "@/core/text/text";
import type { KeyChoice } from "@/server/platform/backup/find-key";
import type { Manifest } from "@/server/platform/backup/format";
import { restoreBackup } from "@/server/platform/backup/restore-backup";
import { writeBackup } from "@/server/platform/backup/write-backup";
import { loadConfig } from "@/server/platform/config";
import { openDatabase } from "@/server/platform/database/open-database";
import { loadSecrets, secretsFile } from "@/server/platform/secrets";
import { spareMemory } from "@/server/platform/spare-memory";
import { openStore } from "@/server/platform/storage/open-store";
import { EXIT, UsageError } from "./exit-status";

/** `playproof backup`. */
export async function backUp(file: string, flags: { evidence: boolean }): Promise<number> {
  spareMemory();
  const config = loadConfig();
  const { dataDir } = config;
  const has = (name: string): boolean => existsSync(join(dataDir, name));
  // Opening would make a new database or key, and the backup would be of nothing.
  if (!(config.databaseUrl || has("database")) || !(config.secret || has("secrets.json"))) {
    throw new UsageError(
      `${dataDir} is not a server's data folder. Run this with the server's PLAYPROOF_DATA_DIR, and its DATABASE_URL and PLAYPROOF_SECRET if it has them.`,
    );
  }
  if (!existsSync(dirname(file)) || statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new UsageError("Give a file's name in a folder that exists, such as playproof-backup.zip.");
  }
  const secret = config.secret ?? (await loadSecrets(dataDir)).session;
  const store = flags.evidence ? await openStore(config) : undefined;
  const { db, close } = await openDatabase(config);
  const manifest = await writeBackup({ db, secret, store }, file).finally(close);
  const key = config.secret ? "PLAYPROOF_SECRET" : secretsFile(dataDir);
  process.stdout.write(
    `Backed up ${contents(manifest)} to ${file}.\n` +
      `The key to its stored secrets is not in it. Keep one copy of ${key}, apart from your backups: restoring needs it.\n`,
  );
  return EXIT.ok;
}

/** `playproof restore`. */
export async function restore(file: string, flags: KeyChoice): Promise<number> {
  spareMemory();
  const manifest = await restoreBackup(loadConfig(), file, flags);
  process.stdout.write(`Restored ${contents(manifest)}, as of ${manifest.createdAt}.\n`);
  if (flags.withoutSecrets)
    process.stdout.write(
      "Enter credentials, secret variables, channels' addresses, model keys and GitHub tokens again.\n",
    );
  return EXIT.ok;
}

function contents({ rows, files }: Manifest): string {
  const evidence = files === null ? "no evidence" : plural(files, "evidence file");
  return `${plural(rows.workspaces ?? 0, "workspace")}, ${plural(rows.runs ?? 0, "run")} and ${evidence}`;
}
