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
  for (const value of ["1", "true"])
    expect(() => loadConfig({ PLAYPROOF_ALLOW_PRIVATE: value })).toThrow("must list hosts");
  expect(() => loadConfig({ HOST: "a:b" })).toThrow("HOST must");
});

test("a model is read with its prices and budgets, and its name may have slashes", () => {
  expect(loadConfig({}).model).toBeUndefined();
  const url = "http://localhost:11434/v1";
  const env = {
    PLAYPROOF_MODEL: "openai-compatible/acme/seer:7b",
    PLAYPROOF_MODEL_URL: url,
    PLAYPROOF_MODEL_PRICES: "0.5, 15",
    PLAYPROOF_MODEL_SECONDS: "200",
    PLAYPROOF_MODEL_RUN_CALLS: "5",
    PLAYPROOF_MODEL_MONTH_COST: "2.5",
  };
  expect(loadConfig(env).model).toEqual({
    settings: {
      provider: "openai-compatible",
      model: "acme/seer:7b",
      url,
      prices: { input: 0.5, output: 15 },
      reviews: true,
      limitSeconds: 200,
    },
    runBudget: { calls: 5, tokens: 200_000, cost: null },
    monthBudget: { calls: null, tokens: null, cost: 2.5 },
  });
});

test.each([
  ["PLAYPROOF_MODEL", { PLAYPROOF_MODEL: "seer" }],
  ["PLAYPROOF_MODEL_URL", { PLAYPROOF_MODEL: "openai-compatible/seer" }],
  ["PLAYPROOF_MODEL_URL", { PLAYPROOF_MODEL_URL: "http://user:password@localhost/v1" }],
  ["PLAYPROOF_MODEL_KEY", { PLAYPROOF_MODEL_KEY: "" }],
  ["PLAYPROOF_MODEL_PRICES", { PLAYPROOF_MODEL_PRICES: "3" }],
  ["PLAYPROOF_MODEL_PRICES", { PLAYPROOF_MODEL_RUN_COST: "1" }],
  ["PLAYPROOF_MODEL_SECONDS", { PLAYPROOF_MODEL_SECONDS: "301" }],
  ["PLAYPROOF_MODEL_MONTH_CALLS", { PLAYPROOF_MODEL_MONTH_CALLS: "-1" }],
])("%s is named for %j", (name, env) => {
  expect(() => loadConfig({ PLAYPROOF_MODEL: "openai/seer", PLAYPROOF_MODEL_KEY: "key", ...env })).toThrow(
    `${name} must`,
  );
});
