import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { and, desc, eq, not, notInArray, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Build, builds, type Game, games } from "@/db/schema/catalogue";
import { isActiveRun, runs } from "@/db/schema/runs";
import { inspectZip } from "@/server/platform/builds/inspect-zip";
import type { ReceivedZip } from "@/server/platform/builds/receive-zip";
import { hasRoom } from "@/server/platform/storage/disk-space";
import { recordAudit } from "../audit/record-audit";
import { discardFolders, fillFolder, removeDiscarded } from "../evidence/discard-folders";
import { lockGame } from "../games/find-games";
import type { GameSettings } from "../games/game-settings";
import { changeGame } from "../games/update-game";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { sourceOfBuild } from "../variables/build-secrets";
import { chooseGame, type GameChoice } from "./choose-game";
import { buildKey, zipKey } from "./locations";

const BUILDS_KEPT = 10;

export interface Upload extends GameChoice {
  label: string;
  /** To give the game. Those that are left out stay as they are. */
  settings?: GameSettings;
  /** In place of the game: a build of it. The zip becomes the upload before that one, and never the current build. */
  before?: string;
}

/** Makes a zip its game's current build. The game keeps its target, and so its history and baseline. */
export async function uploadBuild(
  scope: Scope,
  zip: ReceivedZip,
  upload: Upload,
): Promise<Build & { gameName: string; isNewGame: boolean }> {
  const { platform, workspaceId } = scope;
  const id = randomUUID();
  if (!(await hasRoom(platform.config, zip.bytes))) {
    throw new Refusal(
      "SERVICE_UNAVAILABLE",
      "The server's disk is too full for this build. Make room on it first.",
    );
  }
  const { title, fault } = await inspectZip(zip.path, "The zip");
  if (fault !== undefined) throw new Refusal("BAD_REQUEST", fault);
  const build = { id, workspaceId, title, label: upload.label, bytes: zip.bytes, sha256: zip.sha256 };

  const { uploaded, pruned } = await fillFolder(platform, buildKey(build), async (keep) => {
    await platform.store.write(zipKey(build), { size: zip.bytes, content: readZip(zip) });
    return inScope(scope, async (tx) => {
      const { game, createdAt, isNewGame } = upload.before
        ? await placeBefore(tx, upload.before, upload)
        : await makeCurrent(tx, build, upload);
      const gameId = game.id;
      if (upload.settings?.projectId) await chooseProject(tx, upload.settings.projectId);
      if (upload.settings) await changeGame(scope, tx, game, upload.settings);
      const saved = found(
        await tx
          .insert(builds)
          .values({ ...build, ...(await sourceOfBuild(scope, tx, gameId)), gameId, createdAt })
          .returning(),
        "build",
      );
      await keep(tx);
      await recordAudit(scope, tx, "build.uploaded", game.name, { label: upload.label });
      const pruned = (await pruneBuilds(tx, gameId)).map(buildKey);
      await discardFolders(tx, pruned);
      return { uploaded: { ...saved, gameName: game.name, isNewGame }, pruned };
    });
  });
  await removeDiscarded(platform, pruned);
  return uploaded;
}

/** Opens the file only once it is read. */
async function* readZip({ path }: ReceivedZip): AsyncIterable<Uint8Array> {
  yield* createReadStream(path);
}

interface Place {
  game: Game;
  isNewGame: boolean;
  createdAt?: SQL;
}

async function makeCurrent(
  tx: Transaction,
  { id: buildId, title }: { id: string; title: string },
  upload: Upload,
): Promise<Place> {
  const { gameId, isNewGame } = await chooseGame(tx, upload, title);
  const changed = await tx.update(games).set({ buildId }).where(eq(games.id, gameId)).returning();
  return { game: found(changed, "game"), isNewGame };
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
  return { game, createdAt, isNewGame: false };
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
