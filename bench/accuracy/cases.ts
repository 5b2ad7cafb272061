import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Game } from "@/bench/games/corpus";
import type { Download, Tampering } from "@/bench/games/game-server";
import type { Recipe } from "@/bench/games/recipe";
import type { Observation } from "./observe";
import type * as pageFaults from "./page/faults";

export const CASE_NAMES = [
  "intact",
  "noise",
  "dead-input",
  "dead-play",
  "frozen-loop",
  "late-exception",
  "missing-script",
  "hung-asset",
  "blank-canvas",
  "dead-start",
] as const;
export type CaseName = (typeof CASE_NAMES)[number];

interface CaseRule {
  /** The finding code that should come first, or null if the game stays healthy. */
  code: string | null;
  /** Whether the fault strikes some time after play starts. */
  late?: boolean;
  /** What the serving side does, or the reason why this game cannot have this fault. */
  tamper(recipe: Recipe, intact: Observation): Tampering | string;
  /** Whether a plain player on the real clock met what the case is meant to cause. */
  tookEffect(seen: Observation, intact: Observation, recipe: Recipe): boolean;
}

/** Shares of the picture: a few stray pixels, and the most that a loading spinner changes. */
const STILL = 0.00002;
const SPINNER = 0.003;
const ONE_COLOUR = 0.97;

const SCRIPT = /\.m?js$/i;
const ASSET = /\.(png|jpe?g|gif|webp|svg|json|xml|wasm|data|pck|unityweb|gz|br|arc[id]\d*)$/i;
const OUTSIDE_TAGS =
  '<script async src="https://cdn.tracker.invalid/analytics.js"></script>' +
  '<link rel="stylesheet" href="https://fonts.provider.invalid/css?family=Arcade">' +
  '<link rel="icon" href="/no-such-icon.png">';

export const moves = (share: number): boolean => share > STILL;

const neverGetsGoing = (seen: Observation, intact: Observation): boolean =>
  Math.max(seen.startChange, seen.playChange) <=
  Math.min(SPINNER, Math.max(intact.startChange, intact.playChange) / 10);

const gotIn = (seen: Observation, intact: Observation, { start }: Recipe): boolean =>
  start.length === 0 || (seen.heardAtStart > 0 && seen.startChange >= intact.startChange / 3);

const isDeafInPlay: CaseRule["tookEffect"] = (seen, intact, recipe) =>
  gotIn(seen, intact, recipe) && intact.heardInPlay > 0 && seen.heardInPlay === 0;

export const CASES: Record<Exclude<CaseName, "intact">, CaseRule> = {
  noise: {
    code: null,
    tamper: (_, intact) => ({
      inject: script("harmlessErrors") + OUTSIDE_TAGS,
      slow: largest(intact.downloads, ASSET),
    }),
    tookEffect: (seen, intact) =>
      seen.errors > intact.errors && seen.heardInPlay > 0 && moves(seen.playChange),
  },
  "dead-input": {
    code: "input-dead",
    tamper: (recipe) => ({ inject: script("deadInput", recipe) }),
    tookEffect: isDeafInPlay,
  },
  "dead-play": {
    code: "input-dead",
    tamper: (recipe) =>
      recipe.start.length > 0 ? { inject: script("deadPlay", recipe) } : "the game has no menu",
    tookEffect: isDeafInPlay,
  },
  "frozen-loop": {
    code: "frozen",
    late: true,
    tamper: (recipe, intact) =>
      moves(intact.idleChange)
        ? { inject: script("frozenLoop", recipe) }
        : "the game is still when left alone",
    tookEffect: (seen, intact, recipe) => gotIn(seen, intact, recipe) && !moves(seen.playChange),
  },
  "late-exception": {
    code: "crashed",
    late: true,
    tamper: (recipe) => ({ inject: script("lateException", recipe) }),
    tookEffect: (seen, intact, recipe) =>
      gotIn(seen, intact, recipe) && seen.errors > intact.errors && !moves(seen.playChange),
  },
  "missing-script": {
    code: "script-failed",
    tamper(recipe, intact) {
      const missing = recipe.script ?? largest(intact.downloads, SCRIPT);
      return missing ? { missing } : "the game has no script file";
    },
    tookEffect: (seen, intact) => seen.withheldWasAsked && neverGetsGoing(seen, intact),
  },
  "hung-asset": {
    code: "stuck-loading",
    tamper(recipe, intact) {
      const hung = recipe.asset ?? largest(intact.downloads, ASSET);
      return hung ? { hung } : "the game loads no asset";
    },
    tookEffect: (seen, intact) => seen.withheldWasAsked && neverGetsGoing(seen, intact),
  },
  "blank-canvas": {
    code: "blank-screen",
    tamper: (_, { canvas }) =>
      canvas && moves(canvas.change)
        ? { inject: script("blankCanvas") }
        : "the game is not played on a canvas",
    tookEffect: ({ canvas }) =>
      canvas !== null && !moves(canvas.change) && canvas.commonestColour >= ONE_COLOUR,
  },
  "dead-start": {
    code: "cannot-start",
    tamper: ({ start }) => (start.length > 0 ? { inject: script("deadStart") } : "the game starts by itself"),
    tookEffect: (seen, intact) => intact.heardAtStart > 0 && seen.heardAtStart === 0,
  },
};

/** Faults go only into a game that plays and has a recipe. */
export function casesOf(game: Game): readonly CaseName[] {
  return game.status === "plays" && game.recipe ? CASE_NAMES : ["intact"];
}

function largest(downloads: Download[], kind: RegExp): string | undefined {
  return downloads
    .filter(({ path, status }) => status === 200 && kind.test(path))
    .sort((a, b) => b.bytes - a.bytes)[0]?.path;
}

/** Minified and inline, so nothing in the page says that a benchmark put it there. */
function script(fault: keyof typeof pageFaults, recipe?: Recipe): string {
  const route = recipe ? JSON.stringify({ start: recipe.start, splashMs: recipe.splashMs }) : "";
  const { outputFiles } = buildSync({
    stdin: {
      contents: `import { ${fault} } from "./faults"; ${fault}(${route});`,
      resolveDir: fileURLToPath(new URL("./page", import.meta.url)),
    },
    bundle: true,
    minify: true,
    write: false,
  });
  return `<script>${outputFiles[0]?.text}</script>`;
}
