import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { isSameTitle } from "@/core/catalogue/build-title";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { findGame } from "../games/find-games";
import { isUpload, originOf, sampleOf, UPLOAD_PREFIX } from "../games/targets";
import { chooseProject } from "../projects/choose-project";
import { Refusal } from "../refusal";

export const EXISTING_GAME_RULES = ["same-title", "use", "refuse"] as const;

/** The current build's, or the newest's in a game that has only candidates. */
const LATEST_TITLE = sql<string | null>`(select title from builds where builds.game_id = games.id
  order by builds.id is not distinct from games.build_id desc, builds.created_at desc limit 1)`;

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
    if (sampleOf((await findGame(tx, gameId)).target))
      throw new Refusal("CONFLICT", "A bundled sample takes no builds. Upload it as a game of its own.");
    return { gameId, isNewGame: false };
  }
  if (!name) throw new Refusal("BAD_REQUEST", "Name the game that the build belongs to.");
  // Two pipelines may upload a new game's first builds together.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(lower(${name})))`);
  const named = await tx
    .select({ id: games.id, name: games.name, target: games.target, title: LATEST_TITLE })
    .from(games)
    .where(sql`lower(${games.name}) = lower(${name})`);
  const uploaded = named.filter(({ target }) => isUpload(target));
  // A name that was only guessed does not tie a build to a game with an address.
  const [namesake, another] =
    uploaded.length > 0 || existing !== "use" ? uploaded : named.filter(({ target }) => originOf(target));
  if (another)
    throw new Refusal("CONFLICT", `Several games are called "${name}". Rename one, or give its id.`);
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
