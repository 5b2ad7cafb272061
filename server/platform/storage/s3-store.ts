import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import type { S3Config } from "../config";
import { type EvidenceStore, isKey, requireKey, type StreamedFile } from "./evidence-store";

/** The SDK sends a newer checksum in its place, which servers that keep to the older API do not take for one. */
function withContentMd5(command: DeleteObjectsCommand): DeleteObjectsCommand {
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers, body } = args.request as { headers: Record<string, string>; body: string };
      headers["content-md5"] = createHash("md5").update(body).digest("base64");
      return next(args);
    },
    { step: "build" },
  );
  return command;
}

export function s3Store({ bucket: Bucket, region, endpoint, credentials }: S3Config): EvidenceStore {
  // The SDK is pinned, so its notice about later releases would only mislead.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const client = new S3Client({
    region,
    endpoint,
    credentials,
    // Self-hosted servers have no host name for each bucket, and some refuse the newer checksums.
    forcePathStyle: endpoint !== undefined,
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
  });
  async function stream(key: string): Promise<StreamedFile | null> {
    if (!isKey(key)) return null;
    try {
      const { Body, ContentLength = 0 } = await client.send(new GetObjectCommand({ Bucket, Key: key }));
      return { size: ContentLength, content: Body as Readable };
    } catch (error) {
      if ((error as Error).name === "NoSuchKey") return null;
      throw error;
    }
  }
  return {
    stream,
    async write(key, file) {
      const Key = requireKey(key);
      if (file instanceof Uint8Array)
        return void (await client.send(new PutObjectCommand({ Bucket, Key, Body: file })));
      const Body = Readable.from(file.content, { objectMode: false });
      // The SDK would wait for the rest of a body that has failed.
      const failed = new AbortController();
      Body.once("error", (error) => failed.abort(error));
      await client
        .send(new PutObjectCommand({ Bucket, Key, Body, ContentLength: file.size }), {
          abortSignal: failed.signal,
        })
        .catch((error: unknown) => Promise.reject(failed.signal.reason ?? error))
        .finally(() => Body.destroy());
    },
    async read(key) {
      const file = await stream(key);
      return file && buffer(file.content);
    },
    async *list(key) {
      for await (const { Contents = [] } of paginateListObjectsV2(
        { client },
        { Bucket, Prefix: `${requireKey(key)}/` },
      )) {
        for (const { Key } of Contents) if (Key && isKey(Key)) yield Key;
      }
    },
    async removeFolder(key) {
      for await (const { Contents } of paginateListObjectsV2(
        { client },
        { Bucket, Prefix: `${requireKey(key)}/` },
      )) {
        if (!Contents?.length) continue;
        const Delete = { Objects: Contents.map(({ Key }) => ({ Key })), Quiet: true };
        const { Errors } = await client.send(withContentMd5(new DeleteObjectsCommand({ Bucket, Delete })));
        if (Errors?.[0]) throw new Error(`${Errors[0].Key} could not be deleted: ${Errors[0].Message}`);
      }
    },
  };
}
