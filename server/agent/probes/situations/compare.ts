import type { SituationFault, SituationResults } from "@/core/checks/situations";
import { framesIn, type Gesture, type Timeline, withShortPauses } from "@/core/input/gesture";
import { isNearView } from "@/core/map/views";
import type { Box } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";
import { hasNewWords } from "@/core/tour/reading";
import { shapeOf } from "@/core/tour/tour-evidence";
import type { Run } from "../../run";
import { Windows } from "../../trial/windows";
import { boxAround, type Difference } from "../../vision/difference";
import { isBlank, type Picture, viewIn } from "../../vision/picture";
import { followRoute, LONGEST_PAUSE_MS, withPage } from "../in-play";
import { errorsIn, type Moment, runIn, type Seen, type Situation, Stand } from "./stand";

/** An effect is elsewhere if it shares less than this with the plain one, and an edge of it lies this many pixels off. */
const ELSEWHERE = { share: 0.5, pixels: 48 };

/** The same moment in the plain situation, in which the gesture worked. Of another browser there is only the picture. */
export interface Plain {
  moment: Moment;
  picture: Picture;
  seen?: Seen;
  /** For one that was not seen on fresh twins: whether it works there too. */
  worksAgain?(): Promise<boolean>;
}

function isElsewhere(plain: Difference, here: Difference, picture: Picture): boolean {
  let [shared, all] = [0, 0];
  for (const cell of new Set([...plain.keys(), ...here.keys()])) {
    const counts = [plain.get(cell) ?? 0, here.get(cell) ?? 0];
    shared += Math.min(...counts);
    all += Math.max(...counts);
  }
  const edges = ({ x, y, width, height }: Box): number[] => [x, y, x + width, y + height];
  const [was, now] = [edges(boxAround(plain, picture)), edges(boxAround(here, picture))];
  return (
    shared < ELSEWHERE.share * all &&
    was.some((edge, at) => Math.abs(edge - (now[at] ?? 0)) > ELSEWHERE.pixels)
  );
}

/** The gesture at the same place on a canvas that has moved or grown. */
function aimedAt(gesture: Gesture, from: Box, to: Box): Gesture {
  const moved = <Part extends Timeline>(part: Part): Part => ({
    ...part,
    inputs: part.inputs.map((input) =>
      "key" in input
        ? input
        : {
            ...input,
            x: Math.round(to.x + ((input.x - from.x) * to.width) / from.width),
            y: Math.round(to.y + ((input.y - from.y) * to.height) / from.height),
          },
    ),
  });
  return { ...moved(gesture), aim: gesture.aim && moved(gesture.aim) };
}

/** A game that has paused, or laid itself out anew, is at another moment, where the gesture need not work. */
function isAlike(plain: Plain, here: Seen): boolean {
  const was = plain.seen?.screen ?? here.screen;
  const [from, to] = [was.surface, here.screen.surface];
  const canAim =
    plain.moment.gesture.kind === "key" ||
    was.surfaceKind === "canvas" ||
    plain.picture.width === here.picture.width;
  const keepsShape = Math.abs((from.width / from.height) * (to.height / to.width) - 1) < 0.01;
  return (
    canAim &&
    keepsShape &&
    !hasNewWords(here.screen, new Set(was.texts.map(({ text }) => shapeOf(text)))) &&
    isNearView(viewIn(plain.picture, from), viewIn(here.picture, to))
  );
}

function kindOf(plain: Plain, here: Seen, hasNewErrors: boolean): SituationFault["kind"] | "fine" | "unlike" {
  const { seen } = plain;
  if (seen && hasNewErrors && !here.effect) return "stopped";
  if (seen && isBlank(here.picture, here.screen.surface) && !isBlank(seen.picture, seen.screen.surface))
    return "blank";
  if (!isAlike(plain, here)) return "unlike";
  if (!here.effect) return "lost";
  const isComparable =
    seen?.effect && plain.moment.gesture.kind !== "key" && seen.picture.width === here.picture.width;
  return isComparable && seen.effect && isElsewhere(seen.effect.changed, here.effect.changed, here.picture)
    ? "misplaced"
    : "fine";
}

/** Our own clock must never be the reason for `broken`. */
async function failsOnRealClock(
  run: Run,
  situation: Situation,
  { after }: Moment,
  gesture: Gesture,
  fault: SituationFault,
): Promise<boolean> {
  run.journal.doing("Checking the fault again on the real clock", "thinking");
  const fails = await withPage(runIn(run, situation), "real", async (page) => {
    await page.load();
    await followRoute(run, page);
    await page.play(withShortPauses(after, framesIn(LONGEST_PAUSE_MS)));
    await situation.enter?.(page);
    const effect = await new Windows(page).trial(gesture, "normal");
    const works = effect !== null && (effect.newScene || effect.proof.kind !== "unproved");
    return (
      !works &&
      (fault.kind !== "stopped" || errorsIn(page.tab.log).some((error) => fault.errors.includes(error)))
    );
  });
  return fails ?? false;
}

/** Those of the moments at which the gesture works on a plain page, after `wait` has taken the time that a situation would. */
export function seePlain(run: Run, moments: Moment[], wait?: Situation["enter"]): Promise<Plain[]> {
  return Stand.lend(run, { name: "", enter: wait }, async (stand) => {
    const plains: Plain[] = [];
    for (const moment of moments) {
      const seen = await stand.see(moment);
      if (seen.effect) plains.push({ moment, picture: seen.picture, seen });
    }
    return plains;
  });
}

/** Tries in a situation what worked in the plain one. `isWhole`: these are all the controls that the game is known to have. */
export async function compareIn(
  run: Run,
  situation: Situation,
  plains: Plain[],
  isWhole = false,
): Promise<SituationResults> {
  if (plains.length === 0) return { compared: 0, faults: [] };
  run.journal.doing(`${situation.name}: trying the controls`);
  const { album } = run.journal;
  const found: { fault: SituationFault; moment: Moment; gesture: Gesture; isDead: boolean }[] = [];
  let compared = 0;
  await Stand.lend(run, situation, async (stand) => {
    for (const plain of plains) {
      const { moment, seen } = plain;
      const aim = (screen: Screen): Gesture =>
        seen?.screen.surfaceKind === "canvas"
          ? aimedAt(moment.gesture, seen.screen.surface, screen.surface)
          : moment.gesture;
      const here = await stand.see(moment, aim);
      const errors = here.errors.filter((error) => !seen?.errors.includes(error));
      const kind = kindOf(plain, here, errors.length > 0);
      compared += Number(kind !== "unlike");
      if (kind === "fine" || kind === "unlike") continue;
      if (plain.worksAgain && !(await plain.worksAgain())) continue;
      const hasStandIn =
        kind === "lost" && (await stand.answersAny(situation.standIns?.(moment.gesture, here.screen) ?? []));
      if (hasStandIn && (situation.isForgiving || !moment.isNeeded)) continue;
      const shown =
        kind === "blank"
          ? [plain.picture, here.picture]
          : [seen?.effect?.with.picture ?? plain.picture, here.effect?.with.picture ?? here.picture];
      const input = moment.gesture.label;
      const pictures = shown.map((picture) => album.save(picture));
      const fault = { kind, situation: situation.name, input, stopsPlay: false, errors, pictures };
      found.push({ fault, moment, gesture: aim(here.screen), isDead: !here.effect && !hasStandIn });
    }
  });
  const dead = found.filter(({ isDead }) => isDead);
  const isAllDead = isWhole && dead.length === plains.length;
  const worst = dead.find(({ fault, moment }) => isAllDead || moment.isNeeded || fault.kind !== "lost");
  if (worst)
    worst.fault.stopsPlay = await failsOnRealClock(run, situation, worst.moment, worst.gesture, worst.fault);
  return { compared, faults: found.map(({ fault }) => fault) };
}

export function together(...results: SituationResults[]): SituationResults {
  return {
    compared: results.reduce((sum, { compared }) => sum + compared, 0),
    faults: results.flatMap(({ faults }) => faults),
  };
}
