import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { syncFolder } from "./sync-to-disk";

const secretsSchema = z.object({ session: z.string().min(32) });
export type Secrets = z.infer<typeof secretsSchema>;

export function secretsFile(dataDir: string): string {
  return join(dataDir, "secrets.json");
}

/** Reads the data folder's secrets, and makes them on the first start. */
export async function loadSecrets(dataDir: string): Promise<Secrets> {
  const path = secretsFile(dataDir);
  if (!existsSync(path)) await createSecrets(path);
  return readSecrets(path);
}

export async function readSecrets(path: string): Promise<Secrets> {
  const text = await readFile(path, "utf8");
  try {
    return secretsSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(
      `${path} is damaged. Put your copy of it back, or delete it, which signs everyone out and loses stored passwords and webhook addresses.`,
    );
  }
}

/** Gives the data folder other secrets. Resolves to what puts it back as it was. */
export async function replaceSecrets(dataDir: string, secrets: Secrets): Promise<() => Promise<void>> {
  const path = secretsFile(dataDir);
  const put = async (text: string): Promise<void> => {
    const draft = `${path}.${randomUUID()}`;
    await writeFile(draft, text, { mode: 0o600, flush: true });
    await rename(draft, path);
    await syncFolder(dataDir);
  };
  const before = existsSync(path) ? await readFile(path, "utf8") : null;
  await put(JSON.stringify(secrets));
  return () => (before === null ? rm(path) : put(before));
}

/** Linking a finished file means that processes which start together all read the same whole one. */
async function createSecrets(path: string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  const secrets: Secrets = { session: randomBytes(32).toString("base64url") };
  await writeFile(draft, JSON.stringify(secrets), { mode: 0o600, flush: true });
  try {
    await link(draft, path);
    await syncFolder(dirname(path));
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    await rm(draft);
  }
}
