import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { and, desc, eq, like, not, notInArray, type SQL, sql } from "drizzle-orm";
import pLimit from "p-limit";
import type { Transaction } from "@/db/client";
import { type Build, builds, type Game, games } from "@/db/schema/catalogue";
import { isActiveRun, runs } from "@/db/schema/runs";
import type { ReceivedZip } from "@/server/platform/builds/receive-zip";
import { faultOfZip } from "@/server/platform/builds/serve-build";
import { recordAudit } from "../audit/record-audit";
import { discardFolders, removeDiscarded } from "../evidence/discard-folders";
import { findGame, lockGame } from "../games/find-games";
import { isUpload, UPLOAD_PREFIX } from "../games/targets";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { sourceOfBuild } from "../variables/build-secrets";
import { buildKey, zipKey } from "./locations";

const BUILDS_KEPT = 10;
// Each is unpacked to disk, and then held in memory on its way to the store.
const inTurn = pLimit(1);

export interface Upload {
  label: string;
  /** The game, by its id or by its name. A new name makes a new game. */
  gameId?: string;
  name?: string;
  projectId?: string;
  /** In place of the game: a build of it. The zip becomes the upload before that one, and never the current build. */
  before?: string;
}

/** Makes a zip its game's current build. The game keeps its target, and so its history and baseline. */
export async function uploadBuild(scope: Scope, zip: ReceivedZip, upload: Upload): Promise<Build> {
  const { platform, workspaceId } = scope;
  const id = randomUUID();
  const build = { id, workspaceId, label: upload.label, bytes: zip.bytes, sha256: zip.sha256 };
  const folder = buildKey(build);
  await inTurn(async () => {
    const fault = await faultOfZip(zip.path, "The zip");
    if (fault) throw new Refusal("BAD_REQUEST", fault);
    await platform.store.write(zipKey(build), await readFile(zip.path));
  });

  const { saved, pruned } = await inScope(scope, async (tx) => {
    const { game, createdAt } = upload.before
      ? await placeBefore(tx, upload.before, upload)
      : await makeCurrent(tx, id, upload);
    const gameId = game.id;
    const saved = found(
      await tx
        .insert(builds)
        .values({ ...build, ...(await sourceOfBuild(scope, tx, gameId)), gameId, createdAt })
        .returning(),
      "build",
    );
    await recordAudit(scope, tx, "build.uploaded", game.name, { label: upload.label });
    const pruned = (await pruneBuilds(tx, gameId)).map(buildKey);
    await discardFolders(tx, pruned);
    return { saved, pruned };
  }).catch(async (error: unknown) => {
    await platform.store.removeFolder(folder);
    throw error;
  });
  await removeDiscarded(platform, pruned);
  return saved;
}

interface Place {
  game: Game;
  createdAt?: SQL;
}

async function makeCurrent(tx: Transaction, buildId: string, upload: Upload): Promise<Place> {
  const gameId = await chooseGame(tx, upload);
  const changed = await tx.update(games).set({ buildId }).where(eq(games.id, gameId)).returning();
  return { game: found(changed, "game") };
}

/** Builds are ordered by date. The least step back leaves no room for another pipeline's upload between the two. */
async function placeBefore(
  tx: Transaction,
  laterId: string,
  { gameId, name, projectId }: Upload,
): Promise<Place> {
  if (gameId || name || projectId)
    throw new Refusal(
      "BAD_REQUEST",
      "With before, the game is that build's. Leave out gameId, name and projectId.",
    );
  const findLater = async (): Promise<Build> =>
    found(await tx.select().from(builds).where(eq(builds.id, laterId)), "build");
  const game = await lockGame(tx, (await findLater()).gameId);
  // An upload that held the lock may have pruned it.
  await findLater();
  const createdAt = sql`(select created_at - interval '1 microsecond' from builds later where later.id = ${laterId})`;
  if (await tx.$count(builds, and(eq(builds.gameId, game.id), eq(builds.createdAt, createdAt))))
    throw new Refusal("CONFLICT", "That build has been given a previous one already.");
  return { game, createdAt };
}

async function chooseGame(tx: Transaction, { gameId, name, projectId }: Upload): Promise<string> {
  if (gameId) {
    if (isUpload((await findGame(tx, gameId)).target)) return gameId;
    throw new Refusal(
      "CONFLICT",
      "That game is checked at its address. Upload the build as a game of its own.",
    );
  }
  if (!name) throw new Refusal("BAD_REQUEST", "Name the game that the build belongs to.");
  // Two pipelines may upload a new game's first builds together.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(lower(${name})))`);
  const named = await tx
    .select({ id: games.id })
    .from(games)
    .where(and(like(games.target, `${UPLOAD_PREFIX}%`), sql`lower(${games.name}) = lower(${name})`));
  if (named.length > 1)
    throw new Refusal("CONFLICT", `Several uploaded games are called "${name}". Rename one.`);
  if (named[0]) return named[0].id;
  const id = randomUUID();
  await tx
    .insert(games)
    .values({ id, name, target: UPLOAD_PREFIX + id, projectId: await chooseProject(tx, projectId) });
  return id;
}

function pruneBuilds(tx: Transaction, gameId: string): Promise<Build[]> {
  const ofGame = eq(builds.gameId, gameId);
  const newest = tx
    .select({ id: builds.id })
    .from(builds)
    .where(ofGame)
    .orderBy(desc(builds.createdAt))
    .limit(BUILDS_KEPT);
  const isWaiting = and(eq(runs.gameId, gameId), isActiveRun);
  const awaited = tx.select({ id: runs.buildId }).from(runs).where(isWaiting);
  const returnedTo = tx
    .select({ id: runs.buildId })
    .from(runs)
    .where(and(isWaiting, sql`(${runs.condition} = 'returning' or 'returning' = any(${runs.conditions}))`));
  // A returning player needs the upload before the run's own.
  const precedesAwaited = sql`coalesce((select next.id from builds next
    where next.game_id = ${gameId} and next.created_at > "builds"."created_at"
    order by next.created_at limit 1) in ${returnedTo}, false)`;
  return tx
    .delete(builds)
    .where(and(ofGame, notInArray(builds.id, newest), notInArray(builds.id, awaited), not(precedesAwaited)))
    .returning();
}
