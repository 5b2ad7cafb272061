import {
  concat,
  distinctControls,
  framesIn,
  type Gesture,
  idle,
  isDirection,
  opposite,
  performed,
  type Timeline,
} from "@/core/input/gesture";
import type { Symptom, Trait } from "@/core/tour/tour-evidence";
import { wayInAgain } from "./ground";
import { someControls, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

/** Together they outlast a countdown. */
const STEERING_WAITS_MS = [0, 2000, 4000];
const SECOND = idle(framesIn(1000));

/** Play that has been taken up again, and a moment of the play before it. */
export interface Comeback {
  after: "pause" | "end";
  began: Timeline;
  before: Timeline;
  /** The control that has been seen to work since, if any. */
  answered: Gesture | null;
}

function steeringKeys({ ground }: Tourist): Gesture[] {
  return distinctControls(ground.controls.filter(isDirection).flatMap((key) => [key, opposite(key)]));
}

interface Test {
  /** Costs no load. */
  isInDoubt(tourist: Tourist, comeback: Comeback): Promise<boolean>;
  shows(tourist: Tourist): Promise<boolean>;
  /** A stricter `shows`, for the play before. */
  showed?(tourist: Tourist): Promise<boolean>;
}

const TESTS: Record<Trait, Test> = {
  // The keys may be dead, or the player may be out of view.
  steering: {
    isInDoubt: async (tourist, { answered }) =>
      steeringKeys(tourist).length > 0 && !(answered && isDirection(answered)),
    shows: (tourist) => tourist.answers(steeringKeys(tourist), STEERING_WAITS_MS),
  },
  // A game whose handlers draw for themselves goes on answering when its loop has stopped.
  motion: {
    async isInDoubt(tourist, { after }) {
      const loops = tourist.signs.flatMap((signs) => Object.keys(signs.loops));
      // A first game may have a hint that moves, which the second lacks. Its loops must differ too.
      const hasLostLoop = tourist.ground.signs.some((signs) =>
        Object.keys(signs.loops).some((loop) => !loops.includes(loop)),
      );
      return (after === "pause" || hasLostLoop) && tourist.standsStill([SECOND]);
    },
    async shows(tourist) {
      await tourist.play(SECOND);
      return !(await tourist.standsStill(Array(6).fill(SECOND)));
    },
    async showed(tourist) {
      for (let seconds = 0; seconds < 2; seconds++) if (await tourist.standsStill([SECOND])) return false;
      return true;
    },
  },
};

async function isLost(
  tourist: Tourist,
  { shows, showed = shows }: Test,
  { began, before }: Comeback,
): Promise<boolean> {
  if (tourist.isHasty) {
    await tourist.goTo(began);
    return !(await shows(tourist));
  }
  // The game may be waiting to be started, with no word for it.
  const ways = distinctControls([...someControls(tourist), ...usualWays(tourist)]).map(performed);
  for (const start of [idle(0), wayInAgain(tourist.ground), ...ways]) {
    await tourist.goTo(concat(began, start, idle(1)));
    if (await shows(tourist)) return false;
  }
  await tourist.goTo(began);
  await tourist.wait(2000, true);
  if (tourist.waitsForPlayer || tourist.reading.isPaused || !(await tourist.looksLikePlay())) return false;
  await tourist.goTo(before);
  return showed(tourist);
}

/** Compares play after a pause or a new start with play before it. Each trait is looked into once in a tour. */
export async function lostTrait(tourist: Tourist, comeback: Comeback): Promise<Symptom | null> {
  for (const trait of tourist.page.isVirtual ? (["motion", "steering"] as const) : []) {
    const symptom = { kind: "lost", trait, after: comeback.after } as const;
    if (!tourist.heeds(symptom) || !(await TESTS[trait].isInDoubt(tourist, comeback))) continue;
    tourist.dismiss(symptom);
    if (await isLost(tourist, TESTS[trait], comeback)) {
      const keys = trait === "steering" ? steeringKeys(tourist).slice(0, 2) : [];
      tourist.shownBy = concat(comeback.began, ...keys.map((key) => concat(performed(key), idle(20))));
      return symptom;
    }
    await tourist.goTo(comeback.began);
  }
  return null;
}
