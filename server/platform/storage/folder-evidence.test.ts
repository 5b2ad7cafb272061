import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { folderEvidence } from "./folder-evidence";

const dir = mkdtempSync(join(tmpdir(), "playproof-test-"));
const files = folderEvidence(join(dir, "run"));
afterAll(() => rmSync(dir, { recursive: true }));

test("reads back what was written, and null for what was not", async () => {
  await files.write("frames/1.webp", Uint8Array.of(1, 2));
  expect([...(await files.read("frames/1.webp"))!]).toEqual([1, 2]);
  expect(await files.read("frames/2.webp")).toBeNull();
});

test.each(["../x", "../run-2/x", join(dir, "x")])("refuses a path outside the run (%#)", async (path) => {
  await expect(files.write(path, Uint8Array.of())).rejects.toThrow(/outside/);
  await expect(files.read(path)).rejects.toThrow(/outside/);
});
