import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import type { Game } from "@/bench/games/corpus";
import type { Tampering } from "@/bench/games/game-server";
import { packageRoot } from "@/server/platform/package-root";
import { type Route, routeSchema } from "./route";

export const TRIGGERS = ["pause", "death", "restart", "pickup", "level"] as const;
export const KINDS = [
  "stopped-loop",
  "dead-input",
  "exception",
  "stale-state",
  "pace",
  "bad-value",
  "soft-lock",
  "out-of-world",
] as const;

const mutantSchema = z.strictObject({
  trigger: z.enum(TRIGGERS),
  kind: z.enum(KINDS),
  /** What a player sees. */
  fault: z.string(),
  file: z.string(),
  find: z.string().min(1),
  replace: z.string(),
  route: z.string(),
});

const fileSchema = z.strictObject({
  /** Whether play can come to a last screen from which a new game is started. */
  hasEnd: z.boolean(),
  routes: z.record(z.string(), routeSchema),
  mutants: z.array(mutantSchema),
});

export type Mutant = Omit<z.infer<typeof mutantSchema>, "route"> & {
  game: string;
  name: string;
  route: Route;
};

export interface MutantSet {
  game: string;
  hasEnd: boolean;
  mutants: Mutant[];
}

function readSet(file: string): MutantSet {
  const parsed = fileSchema.safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (!parsed.success) throw new Error(`${file} cannot be used:\n${z.prettifyError(parsed.error)}`);
  const game = basename(file, ".json");
  const { hasEnd, routes } = parsed.data;
  const mutants = parsed.data.mutants.map((mutant) => {
    const route = routes[mutant.route];
    if (!route) throw new Error(`${file} has no route named ${mutant.route}.`);
    return { ...mutant, game, name: `${mutant.trigger}-${mutant.kind}`, route };
  });
  return { game, hasEnd, mutants };
}

export function loadMutants(): MutantSet[] {
  const folder = join(packageRoot(), "bench/depth/mutants");
  return readdirSync(folder).map((file) => readSet(join(folder, file)));
}

export function mutate(source: string, { find, replace }: Pick<Mutant, "find" | "replace">): string {
  const parts = source.split(find);
  if (parts.length !== 2) throw new Error(`"${find}" is there ${parts.length - 1} times, and not once.`);
  return parts.join(replace);
}

/** What the server does to serve a mutant, or the intact game. */
export function tamperingFor(game: Game, mutant?: Mutant): Tampering {
  if (!mutant) return {};
  // Latin-1 keeps every other byte as it is, whatever the file's encoding.
  const source = readFileSync(join(game.folder, mutant.file), "latin1");
  return { replaced: { file: mutant.file, contents: Buffer.from(mutate(source, mutant), "latin1") } };
}
