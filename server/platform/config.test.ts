import { expect, test } from "vitest";
import { loadConfig } from "./config";

test("nothing needs setting, and an empty setting counts as unset", () => {
  expect(loadConfig({ PORT: "", DATABASE_URL: " " })).toMatchObject({
    port: 3000,
    host: "127.0.0.1",
    publicUrl: "http://localhost:3000",
    databaseUrl: undefined,
    allowPrivate: [],
    progressIntervalMs: 5000,
    trustProxy: false,
  });
});

test("settings are read in their usual spellings", () => {
  const config = loadConfig({
    PORT: " 8080 ",
    PLAYPROOF_URL: "https://Play.example.com/",
    PLAYPROOF_ALLOW_PRIVATE: "localhost:8080, 10.0.0.0/8,",
    PLAYPROOF_TRUST_PROXY: "1",
  });
  expect(config).toMatchObject({
    port: 8080,
    publicUrl: "https://play.example.com",
    allowPrivate: ["localhost:8080", "10.0.0.0/8"],
    trustProxy: true,
  });
});

test("every bad setting is named at once, and no secret is repeated", () => {
  const env = {
    PORT: "eighty",
    HOST: "http://localhost",
    PLAYPROOF_URL: "https://example.com/app",
    DATABASE_URL: "mysql://user:hunter2@host/db",
    PLAYPROOF_ALLOW_PRIVATE: "*",
    PLAYPROOF_CONCURRENCY: "0",
    PLAYPROOF_TRUST_PROXY: "maybe",
  };
  for (const name of Object.keys(env)) expect(() => loadConfig(env)).toThrow(`${name} must`);
  expect(() => loadConfig(env)).not.toThrow("hunter2");
  expect(() => loadConfig({ HOST: "a:b" })).toThrow("HOST must");
});
