import { existsSync } from "node:fs";
import type { Config } from "../config";
import { readSecrets, secretsFile } from "../secrets";
import { createVault } from "../vault";
import type { Manifest } from "./format";

export interface KeyChoice {
  /** A copy of the old data folder's `secrets.json`. */
  key?: string;
  /** The key is lost, and stored secrets are to be entered again. */
  withoutSecrets?: boolean;
}

function fits(manifest: Manifest, secret: string): boolean {
  if (manifest.format === 1) return manifest.secret === secret;
  try {
    return Boolean(createVault(secret).open(manifest.keyCheck));
  } catch {
    return false;
  }
}

/** The key to put in the data folder, if it needs one. Refuses a restore whose stored secrets could not be read. */
export async function findKey(
  config: Config,
  manifest: Manifest,
  { key, withoutSecrets }: KeyChoice,
): Promise<string | undefined> {
  if (withoutSecrets) return undefined;
  if (config.secret) {
    if (fits(manifest, config.secret)) return undefined;
    throw new Error(
      "PLAYPROOF_SECRET differs from the backup's key, so stored secrets could not be decrypted. " +
        "Set it as it was where the backup was made, or unset it to keep the key in the data folder.",
    );
  }
  if (manifest.format === 1) return manifest.secret;
  if (key) {
    const { session } = await readSecrets(key).catch(() => {
      throw new Error(`--key: ${key} cannot be read as a copy of secrets.json.`);
    });
    if (fits(manifest, session)) return session;
    throw new Error(`--key: ${key} is the key of another installation than this backup's.`);
  }
  const own = secretsFile(config.dataDir);
  if (existsSync(own) && fits(manifest, (await readSecrets(own)).session)) return undefined;
  throw new Error(
    "A backup does not hold the key to its stored secrets. Add --key with a copy of the old data folder's secrets.json, " +
      "or set PLAYPROOF_SECRET if the old server had it. If the key is lost, add --without-secrets: " +
      "all else is restored, and credentials, secret variables, channels' addresses and tokens must be entered again.",
  );
}
