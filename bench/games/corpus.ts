import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { packageRoot } from "@/server/platform/package-root";
import { recipeSchema } from "./recipe";

export const SPLITS = ["tune", "holdout"] as const;

const gameSchema = z.object({
  id: z.string().regex(/^[\w-]+$/),
  entry: z.string(),
  commit: z.string().optional(),
  status: z.enum(["plays", "broken"]),
  engine: z.string(),
  split: z.enum(SPLITS),
  dimensions: z.literal([2, 3]).default(2),
  /** For a game that is broken as it stands: the finding codes that are right for it. */
  expectedCodes: z.array(z.string()).default([]),
});

export type Game = z.infer<typeof gameSchema> & {
  folder: string;
  recipe: z.infer<typeof recipeSchema> | undefined;
};

export interface GameFilter {
  split?: string;
  games?: string[];
}

const recipesSchema = z.record(z.string(), recipeSchema);

function read<T>(file: string, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (!parsed.success) throw new Error(`${file} cannot be used:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** The games in a folder, each in a sub-folder named by its id. The folder's own lists win over the project's. */
export function loadCorpus(folder: string, filter: GameFilter = {}): Game[] {
  const project = join(packageRoot(), "bench/games");
  const recipeFiles = [
    ...SPLITS.map((split) => join(project, `recipes-${split}.json`)),
    join(folder, "recipes.json"),
  ];
  const recipes = Object.fromEntries(
    recipeFiles.filter(existsSync).flatMap((file) => Object.entries(read(file, recipesSchema))),
  );
  const list = join(existsSync(join(folder, "games.json")) ? folder : project, "games.json");
  const present = read(list, z.array(gameSchema))
    .map((game) => ({ ...game, folder: join(folder, game.id), recipe: recipes[game.id] }))
    .filter((game) => existsSync(join(game.folder, game.entry)));

  const unknown = filter.games?.filter((id) => !present.some((game) => game.id === id)) ?? [];
  if (unknown.length > 0) throw new Error(`${folder} has no game named ${unknown.join(", ")}.`);
  const chosen = present.filter(
    ({ id, split }) => (!filter.split || filter.split === split) && (filter.games?.includes(id) ?? true),
  );
  if (chosen.length === 0) throw new Error(`No listed game was found in ${folder}. See docs/benchmarks.md.`);
  return chosen;
}
