import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Config } from "../config";
import { type EvidenceStore, folderStore } from "./evidence-store";

const S3_FIXES: [RegExp, string][] = [
  [/NoSuchBucket/, "Create the bucket, or correct S3_BUCKET."],
  [
    /InvalidAccessKeyId|SignatureDoesNotMatch|Credentials/,
    "Correct S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY.",
  ],
  [/AccessDenied/, "Let the key read, write, list and delete in the bucket."],
  [/Redirect|AuthorizationHeaderMalformed/, "Set S3_REGION to the bucket's region."],
];

export function evidenceFolder({ dataDir }: Config): string {
  return join(dataDir, "evidence");
}

export async function openStore(config: Config): Promise<EvidenceStore> {
  // The SDK is large, and most installations never need it.
  return config.s3 ? (await import("./s3-store")).s3Store(config.s3) : folderStore(evidenceFolder(config));
}

/** Writes, reads and removes one small file in a bucket. Null if all three work. */
export async function findBucketFault(store: EvidenceStore): Promise<{ detail: string; fix: string } | null> {
  const folder = `probes/${randomUUID()}`;
  try {
    await store.write(`${folder}/probe`, Buffer.from("probe"));
    if (!(await store.read(`${folder}/probe`))) throw new Error("What was written could not be read back.");
    await store.removeFolder(folder);
    return null;
  } catch (error) {
    const { name, message, code } = error as NodeJS.ErrnoException;
    return {
      detail: `The bucket cannot be used: ${message || code || name}`,
      fix:
        S3_FIXES.find(([pattern]) => pattern.test(name))?.[1] ??
        "Check S3_ENDPOINT, and that the server is running.",
    };
  }
}
