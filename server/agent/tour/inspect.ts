import { badValueIn } from "@/core/tour/reading";
import { type Sign, type Symptom, shapeOf } from "@/core/tour/tour-evidence";
import type { Signs } from "../injected/api";
import { errorSign, stuckWith } from "./stuck";
import type { Tourist } from "./tourist";

const LONGEST_LOADER_SECONDS = 20;
/** In heights of the canvas, and in times the farthest that anything was drawn as play began. */
const FAR = { heights: 8, times: 4 };

function farthestOf(signs: Signs[]): number {
  return Math.max(0, ...signs.map(({ farthest }) => farthest));
}

/** Something is drawn at no place, or ever further above or below the game, as nothing was when play began. */
async function positionSign(tourist: Tourist): Promise<Sign | undefined> {
  const { ground } = tourist;
  const isNowhere = (signs: Signs[]): boolean => signs.some(({ drawsNowhere }) => drawsNowhere);
  const far = farthestOf(tourist.signs);
  const sign: Sign | false =
    isNowhere(tourist.signs) && !isNowhere(ground.signs)
      ? { kind: "no-position" }
      : far > Math.max(FAR.heights, FAR.times * farthestOf(ground.signs)) && { kind: "left-the-world" };
  if (!sign || !tourist.heeds({ kind: "stuck", after: "play", sign })) return undefined;
  await tourist.wait(1000);
  const stays = sign.kind === "no-position" ? isNowhere(tourist.signs) : farthestOf(tourist.signs) > far;
  return stays ? sign : undefined;
}

async function loaderSign(tourist: Tourist): Promise<Sign | undefined> {
  const { loader } = tourist.reading;
  if (!loader) return undefined;
  for (let seconds = 0; seconds < LONGEST_LOADER_SECONDS; seconds++)
    if (!(await tourist.wait(1000)).loader || errorSign(tourist, "play")) return errorSign(tourist, "play");
  return { kind: "loader", text: loader };
}

export function isPastFirstLevel({ reading, ground }: Tourist): boolean {
  return reading.level !== null && ground.level !== null && reading.level > ground.level;
}

function levelSign(tourist: Tourist): Sign | undefined {
  const sign = { kind: "looks-like-play" } as const;
  return isPastFirstLevel(tourist) && tourist.heeds({ kind: "stuck", after: "play", sign })
    ? sign
    : undefined;
}

/** Shows for more than a moment, as it may not before a game's first figures come. */
async function badValue(tourist: Tourist): Promise<Symptom | null> {
  const { shapes } = tourist.ground;
  const text = badValueIn(tourist.screen, shapes);
  for (const line of tourist.screen.texts) shapes.add(shapeOf(line.text));
  if (!text || !tourist.heeds({ kind: "bad-value", text })) return null;
  await tourist.wait(1500);
  return badValueIn(tourist.screen, shapes) ? { kind: "bad-value", text } : null;
}

async function untrue(tourist: Tourist): Promise<Symptom | null> {
  const { always } = tourist.ground;
  const values = await tourist.valuesOf(always);
  const symptoms = always
    .filter((_, index) => values[index]?.isTruthy === false)
    .map((expression): Symptom => ({ kind: "untrue", expression }));
  return symptoms.find(tourist.heeds) ?? null;
}

/** Looks for a fault in the moment that the tourist has just looked at. */
export async function inspect(tourist: Tourist): Promise<Symptom | null> {
  tourist.shownBy = tourist.history;
  const blemish = (await untrue(tourist)) ?? (await badValue(tourist));
  const isPlaying = (): boolean => !tourist.reading.isOver && !tourist.reading.isPaused;
  if (blemish || !isPlaying()) return blemish;
  const sign =
    errorSign(tourist, "play") ??
    (await loaderSign(tourist)) ??
    (await positionSign(tourist)) ??
    levelSign(tourist);
  if (!sign || !isPlaying()) return null;
  const symptom = await stuckWith(tourist, "play", sign);
  if (!symptom) tourist.dismiss({ kind: "stuck", after: "play", sign });
  // The game may have ended meanwhile, and may say so only in a picture.
  if (symptom && !tourist.isHasty && tourist.screen.surfaceKind === "canvas") await tourist.readPixels();
  return isPlaying() ? symptom : null;
}
