import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { judgedParts } from "./judged-report";

const folder = new URL("./corpus/", import.meta.url);

test.each(readdirSync(folder))("%s is judged as it must be", (name) => {
  const { expected, evidence } = JSON.parse(gunzipSync(readFileSync(new URL(name, folder))).toString());
  const { verdict, findings, reached } = judgedParts(evidence);
  expect({ verdict, code: findings[0]?.code, reached }).toEqual(expected);
});
