import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generate } from "selfsigned";
import { expect, onTestFinished, test } from "vitest";
import { startPostgres, testsPostgres } from "@/e2e/support/postgres";
import { loadConfig } from "../config";
import { openPlatform } from "../open-platform";
import { probeDatabase } from "./probe-database";

test.runIf(testsPostgres)(
  "on a server that wants TLS and has a private CA, the doctor and the start agree",
  async () => {
    const { private: key, cert } = await generate([{ name: "commonName", value: "db.example" }], {
      keyType: "ec",
      algorithm: "sha256",
    });
    const server = await startPostgres({ key, cert });
    const folder = mkdtempSync(join(tmpdir(), "playproof-test-"));
    onTestFinished(() => server.stop().then(() => rmSync(folder, { recursive: true })));
    const ca = join(folder, "ca.crt");
    writeFileSync(ca, cert);

    for (const [query, works] of [
      ["sslmode=require", true],
      ["sslmode=prefer", true],
      [`sslmode=verify-ca&sslrootcert=${ca}`, true],
      ["sslmode=verify-full", false],
      ["sslmode=disable", false],
    ]) {
      const config = loadConfig({
        DATABASE_URL: `${server.url}?${query}`,
        PLAYPROOF_DATA_DIR: folder,
        PLAYPROOF_LOG_LEVEL: "error",
      });
      const starts = await openPlatform(config).then(
        (platform) => platform.close().then(() => true),
        () => false,
      );
      expect([(await probeDatabase(config)).ok, starts], String(query)).toEqual([works, works]);
    }
  },
);
