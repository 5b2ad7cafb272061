import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { isOfMain, type Origin } from "@/core/builds/revision";
import type { Transaction } from "@/db/client";
import { type Build, builds, type Game, games } from "@/db/schema/catalogue";
import { inspectZip } from "@/server/platform/builds/inspect-zip";
import type { ReceivedZip } from "@/server/platform/builds/receive-zip";
import { hasRoom } from "@/server/platform/storage/disk-space";
import { recordAudit } from "../audit/record-audit";
import { fillFolder, removeDiscarded } from "../evidence/discard-folders";
import { lockGame } from "../games/find-games";
import type { GameSettings } from "../games/game-settings";
import { isUpload } from "../games/targets";
import { changeGame } from "../games/update-game";
import { updateGames } from "../games/write-games";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { sourceOfBuild } from "../variables/build-secrets";
import { earlierApproval } from "./approve-pictures";
import { chooseGame, type GameChoice } from "./choose-game";
import { findBuild, findStoredBuild } from "./find-builds";
import { buildKey, zipKey } from "./locations";
import { pruneBuilds } from "./prune-builds";

export interface Upload extends GameChoice, Origin {
  label: string;
  commit?: string;
  /** To give the game. Those that are left out stay as they are. */
  settings?: GameSettings;
  /** In place of the game: a build of it. The zip becomes the upload before that one, and never the current build. */
  before?: string;
  /** The upload link that it came by. It then waits for a review. */
  link?: { id: string; name: string };
}

/** Makes a zip its game's current build if it is of the main branch, and else a candidate. The game keeps its target, and so its history and baseline. */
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
      const { game, isNewGame, ...place } = upload.before
        ? await placeBefore(tx, upload.before, upload)
        : await placeLast(tx, build, upload);
      const gameId = game.id;
      if (upload.settings?.projectId) await chooseProject(tx, upload.settings.projectId);
      if (upload.settings) await changeGame(scope, tx, game, upload.settings);
      const approvedBy = await earlierApproval(tx, { ...build, gameId, commit: place.commit ?? null });
      const values = {
        ...build,
        ...place,
        ...(await sourceOfBuild(scope, tx, gameId)),
        gameId,
        approvedBy,
        ...(upload.link && {
          linkId: upload.link.id,
          submittedBy: upload.link.name,
          review: "pending" as const,
        }),
      };
      const saved = found(await tx.insert(builds).values(values).returning(), "build");
      await keep(tx);
      await recordAudit(scope, tx, "build.uploaded", game, {
        label: upload.label,
        branch: upload.branch,
        commit: upload.commit,
      });
      const pruned = await pruneBuilds(tx, gameId);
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

interface Place extends Partial<Pick<Build, "branch" | "commit" | "precedesId">> {
  game: Game;
  isNewGame: boolean;
  candidate: boolean;
  createdAt?: SQL;
}

async function placeLast(
  tx: Transaction,
  { id: buildId, title }: { id: string; title: string },
  upload: Upload,
): Promise<Place> {
  const { gameId, isNewGame } = await chooseGame(tx, upload, title);
  const game = await lockGame(tx, gameId);
  // What is current of a game with an address is whatever is there.
  const candidate = Boolean(upload.link) || !isUpload(game.target) || !isOfMain(upload, game.mainBranch);
  if (!candidate) await updateGames(tx, eq(games.id, gameId), { buildId });
  return { game, isNewGame, candidate, branch: upload.branch, commit: upload.commit };
}

/** Builds are ordered by date. The least step back leaves no room for another pipeline's upload between the two. */
async function placeBefore(tx: Transaction, laterId: string, upload: Upload): Promise<Place> {
  if (upload.gameId || upload.name || upload.projectId)
    throw new Refusal(
      "BAD_REQUEST",
      "With before, the game is that build's. Leave out gameId, name and projectId.",
    );
  const game = await lockGame(tx, (await findBuild(tx, laterId)).gameId);
  // An upload that held the lock may have let it go.
  const { candidate } = await findStoredBuild(tx, laterId);
  if (await tx.$count(builds, and(eq(builds.gameId, game.id), eq(builds.precedesId, laterId))))
    throw new Refusal("CONFLICT", "That build has been given a previous one already.");
  const createdAt = sql`(select created_at - interval '1 microsecond' from builds later where later.id = ${laterId})`;
  const { branch, commit } = upload;
  return { game, isNewGame: false, candidate, createdAt, precedesId: laterId, branch, commit };
}
