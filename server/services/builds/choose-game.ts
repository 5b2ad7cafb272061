import { randomUUID } from "node:crypto";
import { and, eq, like, sql } from "drizzle-orm";
import { isSameTitle } from "@/core/catalogue/build-title";
import type { Transaction } from "@/db/client";
import { builds, games } from "@/db/schema/catalogue";
import { findGame } from "../games/find-games";
import { isUpload, UPLOAD_PREFIX } from "../games/targets";
import { chooseProject } from "../projects/choose-project";
import { Refusal } from "../refusal";

export const EXISTING_GAME_RULES = ["same-title", "use", "refuse"] as const;

/** An upload's game, by its id or by its name. A new name makes a new game. */
export interface GameChoice {
  gameId?: string;
  name?: string;
  /** What to do when a game has that name already. */
  existing?: (typeof EXISTING_GAME_RULES)[number];
  projectId?: string;
}

/** `title` is that of the build's first page. */
export async function chooseGame(
  tx: Transaction,
  { gameId, name, existing = "same-title", projectId }: GameChoice,
  title: string,
): Promise<{ gameId: string; isNewGame: boolean }> {
  if (gameId) {
    if (isUpload((await findGame(tx, gameId)).target)) return { gameId, isNewGame: false };
    throw new Refusal(
      "CONFLICT",
      "That game is checked at its address. Upload the build as a game of its own.",
    );
  }
  if (!name) throw new Refusal("BAD_REQUEST", "Name the game that the build belongs to.");
  // Two pipelines may upload a new game's first builds together.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(lower(${name})))`);
  const [namesake, another] = await tx
    .select({ id: games.id, name: games.name, title: builds.title })
    .from(games)
    .leftJoin(builds, eq(builds.id, games.buildId))
    .where(and(like(games.target, `${UPLOAD_PREFIX}%`), sql`lower(${games.name}) = lower(${name})`));
  if (another) throw new Refusal("CONFLICT", `Several uploaded games are called "${name}". Rename one.`);
  if (!namesake) {
    const id = randomUUID();
    await tx
      .insert(games)
      .values({ id, name, target: UPLOAD_PREFIX + id, projectId: await chooseProject(tx, projectId) });
    return { gameId: id, isNewGame: true };
  }
  if (existing === "refuse") {
    throw new Refusal(
      "CONFLICT",
      `There is already a game called "${namesake.name}". Give this one another name, or say that it is a new build of that game.`,
    );
  }
  if (existing === "same-title" && namesake.title !== null && !isSameTitle(namesake.title, title)) {
    throw new Refusal(
      "CONFLICT",
      `This may be another game than "${namesake.name}": its page's title is "${title}", and that of the current build is "${namesake.title}". ` +
        "Give it another name, or confirm the game: with --game on the command line, or existing=use in the API.",
    );
  }
  return { gameId: namesake.id, isNewGame: false };
}
