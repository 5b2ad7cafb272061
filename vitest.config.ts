import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  resolve: { alias: [{ find: /^@\//, replacement: fileURLToPath(new URL("./", import.meta.url)) }] },
  test: {
    // Browser tests spend much of their time waiting on the real clock.
    maxWorkers: 3,
    // A developer's own model must not be asked, or paid for, by tests and the processes they start.
    // Nor is the CI job that runs them to be taken for a game's.
    env: { PLAYPROOF_MODEL: "", GITHUB_ACTIONS: "", GITLAB_CI: "" },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{app,bench,components,core,db,scripts,server}/**/*.test.{ts,tsx}"],
          // A database's first start is slow on a busy machine.
          testTimeout: MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["e2e/{agent,cli,pool}/**/*.test.ts"],
          testTimeout: 8 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
    ],
    coverage: {
      provider: "v8",
      include: ["server/agent/heuristics/**/*.ts"],
      reporter: ["text", "html"],
      thresholds: { lines: 90.01 },
    },
  },
});
