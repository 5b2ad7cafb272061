// Saves a data folder, a backup and saved runs as this release makes them: `npx tsx e2e/releases/make-release.ts VERSION`.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { isActive } from "@/db/schema/runs";
import { startWorker } from "@/server/jobs/start-worker";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { packageRoot } from "@/server/platform/package-root";
import { signIn } from "@/server/services/accounts/sign-in";
import { signUp } from "@/server/services/accounts/sign-up";
import { attemptKey } from "@/server/services/evidence/locations";
import { loadCases, seedWorld } from "../access/world";
import { newDataFolder } from "../support/data-folder";
import { newMember, signedIn } from "../support/members";
import { portalOf } from "../support/portal";
import { finishedRun } from "../support/runs";
import { pack } from "./archive";
import { CONTENTS, countRows } from "./contents";

const [release = ""] = process.argv.slice(2);
if (!/^\d/.test(release)) throw new Error("Give the release's version.");
const out = join(packageRoot(), "e2e/releases", release);
if (existsSync(out)) throw new Error(`Release ${release} has its archive, which must never be made again.`);

const dataDir = await newDataFolder("PGlite");
const platform = await openPlatform(loadConfig({ PLAYPROOF_DATA_DIR: dataDir }));
const { slug } = await signUp(platform, { ...CONTENTS.account, workspaceName: "Studio" }, "script");

// First, so that the worker has stopped before any made-up address is queued.
const player = await newMember(platform);
const stopWorker = await startWorker(platform);
const ofPlayer = { workspace: player.workspace };
const { runId } = await player.api.games.checkSample({ ...ofPlayer, sample: "working" });
while (isActive((await player.api.runs.get({ ...ofPlayer, runId })).status)) await sleep(500);
await stopWorker();
const played = { userId: player.id, ...ofPlayer, runId };
const world = await seedWorld(platform, await loadCases());
const everyTable = {
  userId: world.owner.id,
  workspace: world.owner.workspace,
  rows: await countRows(world.owner),
};

const owner = await signedIn(platform, (await signIn(platform, CONTENTS.account, "script"))!, slug);
const { api, workspace } = owner;

const run = await finishedRun(owner, "playable");
const picture = sharp({ create: { width: 64, height: 36, channels: 3, background: "teal" } });
await platform.store.write(`${attemptKey(run)}/frames/1.webp`, await picture.webp().toBuffer());
const { id: templateId } = await api.templates.create({ workspace, ...CONTENTS.template });
await api.catalogue.setTemplate({ workspace, gameIds: [run.gameId], templateId });
await api.variables.set({ workspace, owner: { gameId: run.gameId }, ...CONTENTS.variable });
const portal = portalOf(owner);
const [failing] = await portal.addGames(1);
await portal.schedule();
await portal.addChannel({ address: CONTENTS.channelAddress });
await portal.check(failing!, "broken", "broken");
const { key } = await api.keys.create({ workspace, name: "CI", scopes: ["games:read"] });
const budget = { calls: 10, tokens: null, cost: null };
const model = { own: { provider: "openai", model: "seer" }, key: CONTENTS.modelKey } as const;
await api.model.save({
  workspace,
  settings: { source: "own", ...model, reviews: true, runBudget: budget, monthBudget: budget },
});

await mkdir(out);
await writeFile(
  join(out, "made.json"),
  `${JSON.stringify({ runId: run.id, key, played, everyTable }, null, 2)}\n`,
);
await platform.close();
await pack(dataDir, join(out, "data.tar.br"));

const playproof = (args: string[], cwd: string, env: object) =>
  execFileSync(process.execPath, [join(packageRoot(), "bin/playproof.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
playproof(["backup", join(out, "backup.zip")], dataDir, { PLAYPROOF_DATA_DIR: dataDir });
await rm(dataDir, { recursive: true });

// The game goes with its runs, since the bundled one may change.
const saved = await newDataFolder("none");
await cp(join(packageRoot(), "samples/working"), join(saved, "game"), { recursive: true });
await writeFile(join(saved, "template.yaml"), CONTENTS.savedRunTemplate);
playproof(["check", "game", "--out", "plain"], saved, {});
playproof(["check", "game", "--out", "templated", "--template", "template.yaml"], saved, {});
await pack(saved, join(out, "runs.tar.br"));
await rm(saved, { recursive: true });
