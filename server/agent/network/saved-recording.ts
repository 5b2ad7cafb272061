import { randomBytes, scrypt } from "node:crypto";
import { promisify } from "node:util";
import { createVault, type Vault } from "@/server/platform/vault";
import type { EvidenceReader, EvidenceWriter } from "../contract";
import { WriteRecording } from "./write-recording";

const FILE = "answers.sealed";

/** What a reader of the recording must have. Its answers hold the session that these secrets opened. */
export interface Seal {
  secrets: string[];
  /** The server's, so that nobody who can download a run can test guesses at its password. */
  vault?: Vault;
}

async function vaultFor(secrets: string[], salt: string): Promise<Vault> {
  const key = await promisify(scrypt)(JSON.stringify(secrets.toSorted()), salt, 32);
  return createVault((key as Buffer).toString("hex"));
}

/** Keeps the server's answers with the run, so that a replay sends nothing. */
export async function saveRecording(
  files: EvidenceWriter,
  recording: WriteRecording,
  { secrets, vault }: Seal,
): Promise<void> {
  const saved = recording.saved();
  if (Object.values(saved).every((list) => list.length === 0)) return;
  const salt = randomBytes(16).toString("hex");
  const text = `${salt} ${(await vaultFor(secrets, salt)).seal(JSON.stringify(saved))}`;
  await files.write(FILE, Buffer.from(vault?.seal(text) ?? text));
}

/** Null if the run has none, or had other secrets: another account's visit is a new one. */
export async function readRecording(
  files: EvidenceReader,
  { secrets, vault }: Seal,
): Promise<WriteRecording | null> {
  const bytes = await files.read(FILE);
  if (!bytes) return null;
  const text = new TextDecoder().decode(bytes);
  try {
    const [salt = "", sealed = ""] = (vault?.open(text) ?? text).split(" ");
    return new WriteRecording(JSON.parse((await vaultFor(secrets, salt)).open(sealed)));
  } catch {
    return null;
  }
}
