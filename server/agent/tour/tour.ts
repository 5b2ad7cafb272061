import type { EarlierFault } from "@/core/evidence/report";
import {
  concat,
  FRAME_MS,
  framesIn,
  type Gesture,
  idle,
  performed,
  type Timeline,
} from "@/core/input/gesture";
import { isNearView } from "@/core/map/views";
import { seededRandom } from "@/core/maths/random";
import { isWordless } from "@/core/screen/screen";
import { Archive } from "@/core/tour/novelty";
import {
  type Approach,
  identityOf,
  type Spot,
  type Symptom,
  stopsPlay,
  type TourEvidence,
  type TourFault,
} from "@/core/tour/tour-evidence";
import { everyKey } from "../explore/candidates";
import { Interruption } from "../interruptions";
import type { Run } from "../run";
import type { Picture } from "../vision/picture";
import { scrollAway, shows } from "./approach";
import { firstMove } from "./ground";
import { handOver } from "./hand-over";
import { inspect, isPastFirstLevel } from "./inspect";
import { again, randomLeg, repertoire } from "./legs";
import type { TourNotes } from "./notes";
import { pauseAndResume, pauseGestures } from "./pause";
import { playAgain, startAnew } from "./restart";
import { endsSoon, shorterGames } from "./shorter-games";
import { standstill } from "./standstill";
import type { Tourist } from "./tourist";

const RUN = { controls: 5, legs: 4, pressesPerLeg: 4 };
/** Between looks, while keeping still: two minutes in all, or the first half minute where frames are dear. */
const STILL_SECONDS = [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, ...Array<number>(18).fill(5)];
const WEBGL_STILL_LEGS = 12;
const KEYS_PER_LEG = 8;
/** A trip ends after this many legs that show nothing new, and a standard tour after this many such trips. */
const DRY = { legs: 4, trips: 2 };
const MAX_TRIP_LEGS = 40;
const SECOND_GAME_LEGS = 5;
const MAX_FAULTS = 4;
/** Starting again is tested after the first few endings, and after one in so many from then on. */
const RESTARTS = { first: 3, thenEvery: 8 };

/** Plays a game's whole loop: pauses, loses in several ways, starts again, presses every key, and explores. */
export class Tour {
  readonly faults: TourFault[] = [];
  readonly earlier: TourEvidence["earlier"] = [];
  readonly archive = new Archive();
  clip: Picture[] = [];
  /** Whether there is work left to spend. */
  mayGoOn: () => boolean = () => true;
  private frames = 0;
  private endings = 0;
  /** How the game has been seen to end, or to begin again. Each shows that a silent stop is no ending. */
  private endsInWords = false;
  private restart?: Gesture;
  /** The last leg ended in play. */
  private isInPlay = false;
  /** Symptoms that have been handed over, and signs that were harmless. */
  private readonly settled = new Set<string>();
  private readonly random: () => number;

  constructor(
    private readonly run: Run,
    private readonly tourist: Tourist,
    private readonly notes: TourNotes,
  ) {
    this.random = seededRandom(run.seed);
    tourist.heeds = (symptom) => !this.settled.has(identityOf(symptom));
    tourist.dismiss = (symptom) => void this.settled.add(identityOf(symptom));
  }

  get gameSeconds(): number {
    return Math.round((this.frames * FRAME_MS) / 1000);
  }

  /** Hands a symptom over. Nothing more is played once play has been seen to stop. */
  async report(approach: Approach, symptom: Symptom): Promise<void> {
    const { run, tourist } = this;
    tourist.dismiss(symptom);
    const { spent } = tourist;
    const handed = await run.host.deadline.aside(() => handOver(run, tourist, approach, symptom));
    tourist.spent = spent;
    if (!handed) return;
    const { fault, clip } = handed;
    this.faults.push(fault);
    if (fault.isWitnessed || this.faults.length === 1) this.clip = clip;
  }

  private checkBudget(): void {
    this.run.host.deadline.checkBetweenSteps();
    if (
      this.faults.length >= MAX_FAULTS ||
      this.faults.some(({ isWitnessed }) => isWitnessed) ||
      !this.mayGoOn()
    )
      throw new Interruption("budget-spent", "The tour is over.");
  }

  /** Tells whether the sequel went by with no symptom. */
  private async take(sequel: Approach["sequel"], work: () => Promise<Symptom | null>): Promise<boolean> {
    const timeline = this.tourist.history;
    const symptom = await work();
    if (symptom) await this.report({ timeline, sequel }, symptom);
    return !symptom;
  }

  private async lookForStandstill(): Promise<void> {
    const restart = this.endsInWords ? undefined : this.restart;
    if (this.isInPlay && (this.endsInWords || restart))
      await this.take({ kind: "standstill", restart }, () => standstill(this.tourist, restart));
    this.isInPlay = false;
  }

  private async setOut(timeline: Timeline, doing: string): Promise<void> {
    await this.lookForStandstill();
    this.checkBudget();
    this.run.journal.doing(doing);
    await this.tourist.goTo(timeline);
    this.notes.here = "Play";
  }

  private async noteLevel(): Promise<void> {
    const { level } = this.tourist.reading;
    if (!isPastFirstLevel(this.tourist)) return;
    this.notes.reached.add("next-level");
    await this.notes.see(`Level ${level}`, this.tourist);
  }

  /** Plays a stretch, and looks at where it has led. Tells whether play can go on from there. */
  private async leg(timeline: Timeline, closely = false): Promise<boolean> {
    const { tourist } = this;
    this.checkBudget();
    await tourist.play(timeline);
    this.frames += timeline.frames;
    await tourist.look(closely);
    await this.noteLevel();
    const isSound = await this.take({ kind: "watch" }, () => inspect(tourist));
    this.isInPlay = isSound && !tourist.reading.isPaused && !tourist.waitsForPlayer;
    if (!isSound || !tourist.waitsForPlayer) return this.isInPlay;
    const isTested = ++this.endings <= RESTARTS.first || this.endings % RESTARTS.thenEvery === 0;
    if (tourist.reading.isOver && !isTested) return false;
    return (await this.take({ kind: "end" }, () => playAgain(tourist))) && !tourist.waitsForPlayer;
  }

  /** Keeps the moment to return to, if it is new. */
  private async isNew(): Promise<boolean> {
    const { tourist } = this;
    const { view, picture } = await tourist.view();
    this.run.journal.show(picture);
    const lines = tourist.screen.texts.map(({ text }) => text);
    const newCode = await this.notes.takeCode(tourist.page);
    const progress = (await tourist.valuesOf(tourist.ground.progress)).map((answer) => answer?.value);
    return this.archive.consider({ view, lines, newCode, progress }, tourist.history);
  }

  async retry(faults: TourFault[]): Promise<void> {
    const { tourist } = this;
    for (const { timeline, sequel, symptom, view } of faults) {
      this.run.journal.doing("Playing the inputs of an earlier fault");
      let status: EarlierFault["status"] = "not-reached";
      const arrived = async (): Promise<void> => {
        if (!view || isNearView(view, (await tourist.view()).view)) status = "fixed";
      };
      const isThere = await shows(tourist, { timeline, sequel }, symptom, arrived);
      this.earlier.push({ symptom, status: isThere ? "still-there" : status });
      if (isThere && !(stopsPlay(symptom) && this.faults.some(({ isWitnessed }) => isWitnessed)))
        await this.report({ timeline, sequel }, symptom);
    }
  }

  private async pause(): Promise<void> {
    const { tourist } = this;
    const underWay = concat(tourist.ground.start, firstMove(tourist.ground));
    let last: Gesture | undefined;
    for (const gesture of pauseGestures(tourist)) {
      if (this.notes.reached.has("paused") && gesture.kind === last?.kind) continue;
      last = gesture;
      await this.setOut(underWay, `Trying to pause: ${gesture.label}`);
      await this.take({ kind: "pause", gesture }, () => pauseAndResume(tourist, gesture));
    }
  }

  private async scroll(): Promise<void> {
    const { tourist } = this;
    if (!tourist.signs[0]?.scrollRoom) return;
    for (const gesture of tourist.ground.controls.filter(({ input }) => /^(ArrowDown|Space)$/.test(input))) {
      await this.setOut(tourist.ground.start, `Seeing whether a key scrolls the page: ${gesture.label}`);
      if (!(await this.take({ kind: "scroll", gesture }, () => scrollAway(tourist, gesture)))) return;
    }
  }

  private async keepStill(): Promise<void> {
    const { tourist } = this;
    await this.setOut(concat(tourist.ground.start, firstMove(tourist.ground)), "Keeping still, to lose");
    const legs = STILL_SECONDS.slice(0, tourist.page.usesWebgl ? WEBGL_STILL_LEGS : undefined);
    const { endings } = this;
    let lasted = 0;
    let goesOn = true;
    for (const [index, seconds] of legs.entries()) {
      const closely = index === legs.length - 1 || index === WEBGL_STILL_LEGS / 2;
      goesOn = await this.leg(idle(framesIn(seconds * 1000)), closely);
      lasted += seconds;
      if (!goesOn || this.endings > endings) break;
    }
    if (this.endings === endings) return;
    this.endsInWords = !isWordless(tourist.screen);
    if (this.endsInWords && this.notes.reached.has("restarted") && (await endsSoon(tourist, lasted))) {
      await this.setOut(tourist.ground.start, "Comparing the second game with the first");
      await this.take({ kind: "lose" }, () => shorterGames(tourist));
    } else if (goesOn) await this.wander(SECOND_GAME_LEGS);
  }

  private async restartMidway(): Promise<void> {
    const { tourist } = this;
    const gesture = tourist.ground.restarts.find((way) => tourist.mayMake(way, true));
    if (!gesture) return;
    const underWay = concat(tourist.ground.start, firstMove(tourist.ground), idle(30));
    await this.setOut(underWay, `Starting a new game: ${gesture.label}`);
    if (!(await tourist.answers([gesture]))) return;
    if (!(await this.take({ kind: "restart", gesture }, () => startAnew(tourist, gesture)))) return;
    if (this.notes.reached.has("restarted")) this.restart = gesture;
    await this.wander(SECOND_GAME_LEGS);
  }

  private async runs(): Promise<void> {
    const { tourist } = this;
    for (const gesture of repertoire(tourist).slice(0, RUN.controls)) {
      await this.setOut(tourist.ground.start, `Playing with one control: ${gesture.label}`);
      for (let count = 1; count <= RUN.legs && tourist.mayMake(gesture); count++) {
        const closely = count === RUN.legs && isWordless(tourist.screen) && !this.notes.reached.has("ended");
        if (!(await this.leg(again(gesture, RUN.pressesPerLeg), closely))) break;
        await this.isNew();
      }
    }
  }

  private async pressEveryKey(): Promise<void> {
    const { tourist } = this;
    const keys = everyKey().filter((key) => tourist.mayMake(key) && !/^(KeyP|Escape)$/.test(key.input));
    for (let from = 0, goesOn = false; from < keys.length && !tourist.screen.isTyping; from += KEYS_PER_LEG) {
      if (!goesOn) await this.setOut(tourist.ground.start, "Pressing every key");
      goesOn = await this.leg(concat(...keys.slice(from, from + KEYS_PER_LEG).map(performed), idle(10)));
    }
  }

  /** Plays on by chance for as long as that shows something new. Tells whether it did. */
  private async wander(maxLegs: number): Promise<boolean> {
    let found = false;
    for (let count = 0, dry = 0; count < maxLegs && dry < DRY.legs; count++) {
      if (!(await this.leg(randomLeg(this.tourist, this.random)))) break;
      dry = (await this.isNew()) ? 0 : dry + 1;
      found ||= dry === 0;
    }
    return found;
  }

  async playLoop(): Promise<void> {
    await this.isNew();
    await this.pause();
    await this.restartMidway();
    await this.keepStill();
    await this.runs();
    await this.pressEveryKey();
    await this.scroll();
    await this.explore(DRY.trips);
  }

  /** Returns to promising moments and plays on from them, until so many trips in a row have shown nothing new. */
  async explore(maxDryTrips = Number.POSITIVE_INFINITY): Promise<void> {
    for (let dry = 0; dry < maxDryTrips; ) {
      const spot = this.archive.choose(this.random);
      await this.setOut(
        spot?.timeline ?? this.tourist.ground.start,
        `Exploring (${this.archive.spots.length} places so far)`,
      );
      dry = (await this.wander(MAX_TRIP_LEGS)) ? 0 : dry + 1;
    }
  }

  goOnFrom(spots: Spot[]): void {
    this.archive.spots.push(...spots.map((spot) => ({ ...spot })));
  }
}
