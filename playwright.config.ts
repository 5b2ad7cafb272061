import { defineConfig } from "@playwright/test";
import { findBrowser } from "./server/platform/browser/find";

// The tests start the built server themselves: run `npm run build` first, as `npm test` does.
// A developer's own model must not be asked, or paid for, by the servers that tests start.
process.env.PLAYPROOF_MODEL = "";
// Nor is the CI job that runs them to be taken for a game's.
Object.assign(process.env, { GITHUB_ACTIONS: "", GITLAB_CI: "" });

export default defineConfig({
  testDir: "e2e/app",
  testMatch: "*.spec.ts",
  workers: 2,
  forbidOnly: process.env.CI === "true",
  reporter: "list",
  timeout: 6 * 60_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    // Drawn in software, an animation would take the processor from the check that the page is showing.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: await findBrowser() },
  },
});
