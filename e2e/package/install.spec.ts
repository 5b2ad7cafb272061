import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { packageRoot } from "@/server/platform/package-root";
import { freePort } from "../support/ports";
import { launch } from "../support/server";
import { expectVerdict, signUp, startRun } from "../support/steps";

/** A stranger's shell has none of the settings that `npm run` passes down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|command)|npm_config_local_prefix|INIT_CWD)/.test(name),
  ),
) as NodeJS.ProcessEnv;

const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

/** Each gives what `npm install` is to be given. */
const SOURCES = {
  async "a git URL"(scratch: string) {
    // A repository of the files as they are now, committed or not.
    const repository = join(scratch, "playproof.git");
    await run(scratch, "git", "init", "--bare", repository);
    const git = [
      "--git-dir",
      repository,
      "--work-tree",
      ".",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
    ];
    await run(packageRoot(), "git", ...git, "add", "--all");
    await run(packageRoot(), "git", ...git, "commit", "--no-gpg-sign", "--message", "Snapshot");
    return `git+file://${repository}`;
  },
  async "npm pack"(scratch: string) {
    await run(packageRoot(), "npm", "pack", "--pack-destination", scratch);
    return join(scratch, (await readdir(scratch)).find((name) => name.endsWith(".tgz"))!);
  },
};

let scratch: string;
test.beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), "playproof-package-"));
});
test.afterEach(() => rm(scratch, { recursive: true, force: true }));

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name} in an empty folder, it checks and serves`, async ({ browser }) => {
    const home = join(scratch, "home");
    await mkdir(home);
    await writeFile(join(home, "package.json"), "{}");
    await run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source(scratch));
    const installed = join(home, "node_modules/playproof");
    expect(
      ["LICENSE", "server", "e2e", ".next/cache"].filter((path) => existsSync(join(installed, path))),
    ).toEqual(["LICENSE"]);

    const bin = join(home, "node_modules/.bin/playproof");
    const report = JSON.parse(
      await run(home, bin, "check", join(installed, "samples/working"), "--json", "--offline", "--no-model"),
    );
    expect(report).toMatchObject({ verdict: "playable", method: "twin" });

    const port = await freePort();
    const origin = `http://localhost:${port}`;
    const server = launch("serve", { PORT: String(port) }, { bin, cwd: home });
    try {
      await server.ready;
      const page = await browser.newPage({ baseURL: origin, reducedMotion: "reduce" });
      const asked: string[] = [];
      page.on("request", (request) => asked.push(request.url()));
      await signUp(page);
      // Both have the same files, and only one from git no longer has the folder that it was built in.
      if (name === "a git URL") {
        await startRun(page, "Try a working sample");
        await expectVerdict(page, "Playable");
      }
      expect(asked.filter((url) => url.endsWith(".woff2"))).not.toEqual([]);
      expect(asked.filter((url) => /^(http|ws)/.test(url) && new URL(url).origin !== origin)).toEqual([]);
      await page.close();
    } finally {
      expect(await server.stop()).toBe(0);
    }
    expect(existsSync(join(home, ".playproof/database"))).toBe(true);
  });
}
