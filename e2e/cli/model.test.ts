import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { REVIEW_SCORES } from "@/core/model/opinion";
import { samplePath } from "@/server/platform/samples";
import { startModelServer } from "../model/model-server";
import { playproof, scratchFolder } from "./cli";

const folder = scratchFolder();

test("bad model settings are bad usage, unless the model is turned off", async () => {
  const env = { PLAYPROOF_MODEL: "openai-compatible/seer", PLAYPROOF_MODEL_URL: "", PORT: "not the check's" };
  const bad = await playproof(["check", "missing-game"], { env });
  expect(bad).toMatchObject({ status: 2, stdout: "" });
  expect(bad.stderr).toContain("PLAYPROOF_MODEL_URL must be set");
  const off = await playproof(["check", "missing-game", "--no-model"], { env });
  expect(off.stderr).toContain("missing-game");
});

test("doctor asks the model, and gives the fix without the key", async () => {
  const key = "sk-test-0123456789";
  const server = await startModelServer(() => ({ fault: "http", status: 401, message: `Wrong key ${key}` }));
  onTestFinished(server.close);
  const env = {
    PLAYPROOF_DATA_DIR: folder,
    PLAYPROOF_MODEL: "anthropic/seer",
    PLAYPROOF_MODEL_URL: server.urlFor("anthropic"),
    PLAYPROOF_MODEL_KEY: key,
  };
  const { status, stdout, stderr } = await playproof(["doctor"], { env });
  expect(status).toBe(1);
  expect(stdout).toMatch(/Model +The provider did not accept the key.*\n +Fix: Check the key/);
  expect(stdout + stderr).not.toContain(key);
  expect(server.requests).toMatchObject([{ key }]);
});

test("a check shows the model's answer, its review and its cost, as text", async () => {
  const summary = "<b>Bright</b> and clear.";
  const scores = REVIEW_SCORES.map((name) => ({ name, score: 70, reason: "It reads well.", frames: [1] }));
  const server = await startModelServer(({ schema }) =>
    JSON.stringify(schema).includes('"faults"')
      ? { summary, scores, faults: [] }
      : { answer: "yes", reason: "A ship is drawn." },
  );
  onTestFinished(server.close);
  writeFileSync(join(folder, "look.yaml"), "steps:\n  - play: {}\n  - expect_visual: Is a ship drawn?\n");
  const env = {
    PLAYPROOF_MODEL: "google/seer",
    PLAYPROOF_MODEL_URL: server.urlFor("google"),
    PLAYPROOF_MODEL_KEY: "test-key",
    PLAYPROOF_MODEL_PRICES: "3,15",
  };
  const args = ["check", samplePath("working"), "--template", "look.yaml", "--out", "run", "--offline"];
  const { status, stdout, stderr } = await playproof(args, { cwd: folder, env });
  expect(status, stdout + stderr).toBe(0);
  const page = readFileSync(join(folder, "run/report.html"), "utf8");
  for (const output of [stdout, page]) {
    expect(output).toMatch(/opinion is yes:.{1,10}A ship is drawn/);
    expect(output).toContain("2 calls, 2,000 tokens in and 100 out, $0.0075");
  }
  expect(stdout).toContain(summary);
  expect(page).not.toContain(summary);
  const frame = /src="([^"]+)" alt="A frame that the model/.exec(page)?.[1] ?? "missing";
  expect(existsSync(join(folder, "run", frame))).toBe(true);
});
