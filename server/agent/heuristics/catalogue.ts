import type { Heuristic, HeuristicAction } from "./heuristic";

export function keys(...names: string[]): HeuristicAction[] {
  return names.map((key) => ({ type: "keyboard", key }));
}

const ARROWS = keys("ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown");
const WASD = keys("KeyD", "KeyA", "KeyW", "KeyS");
/** Just off the centre, for the reason given at `nearCenterOf`. */
const MIDDLE = "offset:3,2";
const SLIDE: HeuristicAction = { type: "move", from: "offset:-70,60", to: "offset:-25,75" };
const UPGRADES = "[class*=upgrade i]:not(:disabled),[id*=upgrade i]:not(:disabled)";
const TILES = "[class*=tile i],[class*=cell i],[class*=card i],[class*=square i],[class*=gem i],td";

export const PLATFORMER: Heuristic = {
  name: "platformer",
  triggers: ["canvas", "platformer", "jump", "run", "side-scroll"],
  actions: [
    // Space comes early and again, since a game of one button gives only a moment to find it.
    ...keys("ArrowRight", "ArrowLeft", "Space", "ArrowUp", "ArrowDown"),
    { type: "keyboard", key: "Space", delayMs: 100 },
    SLIDE,
    // A canvas or a frame may take keys only once it has been clicked.
    { type: "click", target: "canvas", delayMs: 100 },
    ...keys("ArrowRight"),
    ...WASD,
  ],
  evaluate: { repeatAfterMs: [0, 400, 1200] },
};

export const CLICKER: Heuristic = {
  name: "clicker",
  triggers: ["clicker", "idle", "incremental", "upgrade", "cookie", "tap"],
  actions: [
    { type: "click", target: "[id*=cookie i],[id*=click i],[class*=clicker i],[id*=tap i]", delayMs: 50 },
    { type: "click", target: MIDDLE, delayMs: 50 },
    { type: "wait", ms: 500 },
    { type: "click", target: UPGRADES },
  ],
  evaluate: { repeatAfterMs: [0, 0, 1000] },
};

export const PUZZLE: Heuristic = {
  name: "puzzle",
  triggers: ["puzzle", "match", "grid", "tile", "swap"],
  actions: [
    { type: "click", target: TILES, nth: 1 },
    { type: "click", target: TILES, nth: 2, delayMs: 300 },
    { type: "click", target: "offset:-30,30" },
    { type: "click", target: "offset:30,30", delayMs: 300 },
    { type: "drag", from: "offset:-30,-30", to: "offset:50,-30", delayMs: 300 },
    { type: "drag", from: "offset:30,-30", to: "offset:30,50", delayMs: 300 },
    ...keys("ArrowLeft", "ArrowDown"),
  ],
  evaluate: { repeatAfterMs: [200, 1000] },
};

export const GENERIC: Heuristic = {
  name: "generic",
  triggers: [],
  actions: [
    ...ARROWS,
    ...keys("Space"),
    { type: "click", target: MIDDLE },
    ...keys("Enter", "KeyD", "KeyZ", "KeyX"),
    SLIDE,
    { type: "drag", from: "offset:20,40", to: "offset:-100,60" },
  ],
  evaluate: { repeatAfterMs: [0, 400, 1200] },
};

/** For a game that went back to its title before any control was found: it may need one input, and soon. */
export const ONE_BUTTON: Heuristic = {
  name: "one button",
  triggers: [],
  actions: Array.from({ length: 4 }, (): HeuristicAction[] => [
    ...keys("Space"),
    { type: "click", target: MIDDLE },
  ]).flat(),
  evaluate: { repeatAfterMs: [0] },
};

function inputOf(action: HeuristicAction): string {
  return JSON.stringify({ ...action, delayMs: undefined });
}

/**
 * The heuristics whose triggers are among the words, best match first, and the generic one last.
 * Each leaves out what an earlier one tries.
 */
export function heuristicsFor(words: string): Heuristic[] {
  const text = words.toLowerCase();
  const matches = ({ triggers }: Heuristic): number =>
    triggers.filter((trigger) => new RegExp(`\\b${trigger}`).test(text)).length;
  const suited = [PLATFORMER, CLICKER, PUZZLE].filter(matches).sort((a, b) => matches(b) - matches(a));
  return [...suited, GENERIC].map((heuristic, index, all) => {
    const tried = all.slice(0, index).flatMap(({ actions }) => actions.map(inputOf));
    return { ...heuristic, actions: heuristic.actions.filter((action) => !tried.includes(inputOf(action))) };
  });
}
