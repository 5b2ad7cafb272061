import { rm } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { newDataFolder } from "./data-folder";
import { startGameHost } from "./game-host";
import { freePort } from "./ports";
import { DATABASES, startPostgres } from "./postgres";
import { type Command, launch, type Settings } from "./server";

interface Fixtures {
  database: string;
  game: Awaited<ReturnType<typeof startGameHost>>;
  /** A fresh install that may reach `game` and no other private address. */
  settings: Settings;
  /** Starts a process of that install, and stops it after the test. */
  start(command: Command, more?: Settings): Promise<ReturnType<typeof launch>>;
}

export const test = base.extend<Fixtures>({
  database: ["PGlite", { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async game({}, use) {
    const game = await startGameHost();
    await use(game);
    game.close();
  },
  async settings({ game, database }, use) {
    const postgres = database === "PostgreSQL" ? await startPostgres() : undefined;
    const dataDir = await newDataFolder(database);
    await use({
      PORT: String(await freePort()),
      PLAYPROOF_DATA_DIR: dataDir,
      PLAYPROOF_ALLOW_PRIVATE: game.host,
      PLAYPROOF_CONCURRENCY: "1",
      PLAYPROOF_SIGN_UP: "open",
      ...(postgres && { DATABASE_URL: postgres.url }),
    });
    await postgres?.stop();
    await rm(dataDir, { recursive: true, force: true });
  },
  async baseURL({ settings }, use) {
    await use(`http://localhost:${settings.PORT}`);
  },
  async start({ settings }, use, testInfo) {
    const started: ReturnType<typeof launch>[] = [];
    await use(async (command, more) => {
      const process = launch(command, { ...settings, ...more });
      started.push(process);
      await process.ready;
      return process;
    });
    for (const process of started) {
      await process.stop();
      await testInfo.attach("server output", { body: process.output() });
    }
  },
  // Every test also shows that no page throws, breaks its content policy or asks another host for anything.
  async page({ page, baseURL }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => new URL(request.url()).origin !== baseURL && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Declares the same tests for the built-in database and for PostgreSQL. */
export function onBothDatabases(declare: () => void) {
  for (const database of DATABASES) {
    test.describe(`on ${database}`, () => {
      test.use({ database });
      declare();
    });
  }
}
