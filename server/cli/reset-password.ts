import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { loadConfig } from "@/server/platform/config";
import { resetLink } from "@/server/platform/reset-links";
import { loadSecrets } from "@/server/platform/secrets";
import { EXIT, UsageError } from "./exit-status";

/** `playproof reset-password`. It opens no database, so the server can keep running. */
export async function printResetLink(address: string): Promise<number> {
  const email = address.trim().toLowerCase();
  if (!z.email().safeParse(email).success) throw new UsageError("Give the account's email address.");
  const { secret, dataDir, publicUrl } = loadConfig();
  if (!secret && !existsSync(join(dataDir, "secrets.json"))) {
    throw new UsageError(
      `${dataDir} is not a server's data folder. Run this with the server's PLAYPROOF_DATA_DIR or PLAYPROOF_SECRET.`,
    );
  }
  const link = resetLink(publicUrl, secret ?? (await loadSecrets(dataDir)).session, { email, mailed: false });
  process.stderr.write(`If ${email} has an account, this link sets its password, once, within an hour:\n`);
  process.stdout.write(`${link}\n`);
  return EXIT.ok;
}
