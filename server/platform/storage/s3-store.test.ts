import { createHash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "@/e2e/support/receivers";
import { s3Store } from "./s3-store";

// The real server of e2e/pool takes a delete without the header, so only a stand-in shows that it is sent.
test("deleting a folder sends the Content-MD5 that the older API demands", async () => {
  const listing = "<ListBucketResult><Contents><Key>w/a.webp</Key></Contents></ListBucketResult>";
  const server = await startReceiver(({ method }) => ({
    status: 200,
    body: method === "GET" ? listing : "<DeleteResult/>",
  }));
  onTestFinished(() => server.close());
  const credentials = { accessKeyId: "id", secretAccessKey: "secret" };
  await s3Store({
    bucket: "b",
    region: "us-east-1",
    endpoint: `http://${server.host}`,
    credentials,
  }).removeFolder("w");
  const { headers, body } = server.received.at(-1)!;
  expect(headers["content-md5"]).toBe(createHash("md5").update(body).digest("base64"));
});
