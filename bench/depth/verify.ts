import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { savePicture } from "@/bench/accuracy/pixels";
import type { Game } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import { type Mutant, tamperingFor } from "./mutants";
import { observe, type Sighting } from "./observe";
import type { Route } from "./route";

type Seen = Pick<Sighting, "holds" | "detail">;

export interface Verification {
  kept: boolean;
  detail: string;
}

/** Named by all that decides it, so an edited mutant is played again and a shared route only once. */
function cacheName(game: Game, route: Route, mutant?: Mutant): string {
  const inputs = JSON.stringify([game.commit, route, mutant?.file, mutant?.find, mutant?.replace]);
  return `${mutant?.name ?? "intact"}-${createHash("sha256").update(inputs).digest("hex").slice(0, 8)}`;
}

async function see(browser: Browser, out: string, game: Game, route: Route, mutant?: Mutant): Promise<Seen> {
  const folder = join(out, "verified", game.id);
  const stem = join(folder, cacheName(game, route, mutant));
  if (existsSync(`${stem}.json`)) return JSON.parse(await readFile(`${stem}.json`, "utf8"));
  const { before, after, ...seen } = await withGameServer(game, tamperingFor(game, mutant), ({ url }) =>
    observe(browser, url, route),
  );
  await mkdir(folder, { recursive: true });
  await savePicture(before, `${stem}-before.png`);
  await savePicture(after, `${stem}-after.png`);
  if (seen.holds !== null) await writeFile(`${stem}.json`, JSON.stringify(seen));
  return seen;
}

/** A mutant is kept if its route's observation holds on the intact game and fails on the mutant. */
export async function verify(
  browser: Browser,
  out: string,
  game: Game,
  mutant: Mutant,
): Promise<Verification> {
  try {
    const intact = await see(browser, out, game, mutant.route);
    if (!intact.holds) return { kept: false, detail: `the route fails on the intact game: ${intact.detail}` };
    const mutated = await see(browser, out, game, mutant.route, mutant);
    return { kept: mutated.holds === false, detail: `intact: ${intact.detail}; mutant: ${mutated.detail}` };
  } catch (error) {
    return { kept: false, detail: `the route could not be played: ${(error as Error).message}` };
  }
}
