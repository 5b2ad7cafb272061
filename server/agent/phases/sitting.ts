import { hasDied } from "@/core/audits/audit";
import type { Checkpoint, PlayEvidence, Session } from "@/core/evidence/evidence";
import { type Gesture, idle, slice, type Timeline } from "@/core/input/gesture";
import { conclusionsOf } from "@/core/map/conclusions";
import type { Proof } from "@/core/map/ledger";
import { findCues } from "@/core/screen/cues";
import { areaOf } from "@/core/screen/geometry";
import type { ScreenText } from "@/core/screen/screen";
import { plain, saysGameOver, saysPaused } from "@/core/screen/vocabulary";
import { hasNewWords, readState } from "@/core/tour/reading";
import { shapeOf } from "@/core/tour/tour-evidence";
import { Explorer } from "../explore/explorer";
import type { Knowledge } from "../explore/means";
import type { Pulse } from "../injected/api";
import { isInterruption } from "../interruptions";
import type { Awaited } from "../network/server-line";
import type { Role } from "../network/write-gate";
import { VIEWPORTS } from "../page/devices";
import type { GamePage } from "../page/game-page";
import { HealthLog } from "../page/health-log";
import { openPage, type Run } from "../run";
import { Player } from "../trial/player";
import { both } from "../trial/prober";
import { summarise } from "../trial/sight";
import { Twins } from "../trial/twins";
import { Windows } from "../trial/windows";
import { markPresses } from "../vision/mark-presses";

/** Twins are compared this many times, this many frames apart, before any input is tested. */
const CALIBRATIONS = 3;
const CALIBRATION_FRAMES = 10;
const GAME_WORDS = /\b(games?|score|level|lives|arrow keys|wasd|high ?score|play(er)?|puzzle)\b/i;
/** A page with more links to its own site than this is a site about games, not a game. */
const MAX_GAME_LINKS = 3;

/** Enough for most games to set up and show their first screen. */
export const OPENING = idle(60);

export type Setup = "twins" | "one page" | "real clock";

/** One go at the game with one set-up, and what it has shown so far. */
export class Sitting {
  readonly player: Player;
  readonly explorer: Explorer;
  readonly checkpoints: Checkpoint[] = [];
  ranOutOfTime = false;
  play: PlayEvidence | null = null;
  /** The address of a withheld write at which play came to a stop. */
  awaitedInPlay: string | null = null;
  /** Where the replay ends. Probing may go on after it. */
  private ending: Checkpoint | null = null;
  /** Of a page that has died. */
  private lastPicture: string | null = null;
  private marked: string | undefined;
  private pulse: Pulse | null = null;
  /** Words and dialogs from before play, which cannot be announcing its end. */
  private readonly earlyWords = new Set<string>();
  private looksLikeGame = false;
  private adBreaksBeforePlay: number | undefined;
  private adBreakInPlay = false;

  private constructor(
    private readonly run: Run,
    private readonly log: HealthLog,
    pages: GamePage[],
    knowledge: Knowledge,
  ) {
    const [lead, shadow] = pages as [GamePage, GamePage?];
    this.player = new Player(shadow ? new Twins(lead, shadow) : new Windows(lead), run.journal);
    this.explorer = new Explorer(this.player, knowledge);
  }

  static async open(run: Run, setup: Setup, knowledge: Knowledge, role?: Role): Promise<Sitting> {
    const log = new HealthLog();
    const open = (): Promise<GamePage> =>
      openPage(run, setup === "real clock" ? "real" : "virtual", log, role);
    return new Sitting(run, log, setup === "twins" ? await both(open(), open()) : [await open()], knowledge);
  }

  /** Goes on with a page that is already open. */
  static at(run: Run, page: GamePage, knowledge: Knowledge): Sitting {
    page.history = idle(0);
    return new Sitting(run, page.tab.log, [page], knowledge);
  }

  /** Set once play is proved. */
  get proof(): Proof | null {
    return this.player.map.proved;
  }

  get setup(): Setup {
    return this.player.prober.method === "twin" ? "twins" : this.page.isVirtual ? "one page" : "real clock";
  }

  get page(): GamePage {
    return this.player.prober.page;
  }

  /** The withheld write that the game may have been waiting for, when it was last looked at. */
  get awaited(): Awaited | null {
    return this.pulse && this.page.tab.line.awaited(this.pulse);
  }

  get controls(): Gesture[] {
    return this.player.map.ledger.counted().map(({ gesture }) => gesture);
  }

  /** Loads the game and plays the timeline, measuring on the way whether the game repeats. */
  async begin(timeline: Timeline): Promise<void> {
    const { prober } = this.player;
    let from = Math.max(0, timeline.frames - CALIBRATIONS * CALIBRATION_FRAMES);
    await prober.restart(slice(timeline, 0, from));
    for (; from < timeline.frames; from += CALIBRATION_FRAMES) {
      await prober.pass(slice(timeline, from, Math.min(timeline.frames, from + CALIBRATION_FRAMES)));
    }
    await this.noteEarlyWords();
    // No game is over before it has begun, so these belong to the page's furniture.
    const { map, screen } = this.player;
    for (const { id, meaning } of findCues(screen))
      if (meaning === "restart") map.add({ type: "cue", ref: id, result: "lingers" });
  }

  async noteEarlyWords(): Promise<void> {
    const screen = await this.player.sight.read();
    const { dialogs } = await this.feelPulse();
    const cues = findCues(screen);
    const links = screen.targets.filter(({ role }) => role === "link").length;
    const { width, height } = VIEWPORTS[this.run.device];
    const hasBoard = areaOf(screen.surface) < width * height || screen.listens.keys;
    const speaksOfPlay = [screen.title, ...screen.texts.map(({ text }) => text)].some((text) =>
      GAME_WORDS.test(text),
    );
    this.looksLikeGame ||=
      cues.some(({ blocks }) => blocks) ||
      (speaksOfPlay && links <= MAX_GAME_LINKS && screen.hasScripts && hasBoard);
    if (
      this.proof &&
      cues.some(({ meaning, id }) => meaning === "restart" && !this.player.map.route.lingering.includes(id))
    )
      return;
    // A game may have been over before play was found. Only what shows during play is furniture.
    if (this.proof) this.earlyWords.clear();
    for (const text of [...screen.texts.map(({ text }) => text), ...dialogs]) this.earlyWords.add(text);
  }

  async feelPulse(): Promise<Pulse> {
    this.pulse = await this.page.tab.pulse();
    if (this.proof) this.adBreaksBeforePlay ??= this.pulse.adBreaks;
    this.adBreakInPlay ||= this.pulse.adBreaks > (this.adBreaksBeforePlay ?? Number.POSITIVE_INFINITY);
    return this.pulse;
  }

  async checkpoint(label: string): Promise<Checkpoint> {
    const { journal } = this.run;
    const picture = await this.player.sight.picture();
    const path = journal.album.saveExact(picture);
    journal.addFrame(picture, label);
    await this.run.advisor?.keepForReview(label, picture, this.page.tab);
    const { method, noise } = this.player.prober;
    const repeatable = method === "twin";
    return {
      label,
      timeline: this.page.history,
      picture: path,
      noisyCells: repeatable ? [...noise] : [],
      repeatable,
    };
  }

  async markEnding(label: string): Promise<void> {
    this.ending = await this.checkpoint(label);
  }

  /** Twins that have drifted apart go on as one page. */
  async separate(): Promise<void> {
    const { prober } = this.player;
    if (!(prober instanceof Twins)) return;
    this.player.earlierNulls = prober.nulls;
    this.player.prober = new Windows(await prober.separate());
  }

  /** Takes a last look, if the page is still there to look at. */
  async lookLast(): Promise<void> {
    const { last } = this.player.sight;
    if (hasDied(this.log.health)) {
      this.lastPicture = last && this.run.journal.album.save(last);
      return;
    }
    this.run.host.deadline.allow(this.run.host.hangMs);
    try {
      await this.feelPulse();
      await this.player.sight.read();
      if (!this.proof || !this.ending) await this.markEnding("Last screen");
      const picture = !this.proof && this.player.sight.last;
      const marked = picture && (await markPresses(picture, this.deadInputs));
      if (marked) this.marked = this.run.journal.album.save(marked);
    } catch (error) {
      if (!isInterruption(error, "hung", "tab-crashed", "out-of-time")) throw error;
    }
  }

  /** The game says that it is over, and is not offering a restart that does nothing. */
  isGameOver(): boolean {
    const { screen } = this.player;
    const { deadCues } = this.player.map.here;
    if (
      findCues(screen).some(
        ({ meaning, id }) =>
          meaning === "restart" &&
          deadCues.has(id) &&
          this.explorer.exhausted &&
          this.pulse?.loop === "running",
      )
    )
      return false;
    const isNew = (text: string): boolean => !this.earlyWords.has(text);
    // A list of controls says "Pause" too, and engines draw their pause text long before they show it.
    const isPaused = ({ text, box }: ScreenText): boolean =>
      box !== null && saysPaused(text) && plain(text) !== "pause";
    return (
      screen.texts.some((line) => isNew(line.text) && (saysGameOver(line.text) || isPaused(line))) ||
      Boolean(this.pulse?.dialogs.some(isNew))
    );
  }

  /** New words show that neither offer a way on nor say "Loading", such as "You escaped". */
  get mayTellOfEnding(): boolean {
    const { screen } = this.player;
    const furniture = new Set([...this.earlyWords].map(shapeOf));
    const { cues, loader } = readState(screen, furniture);
    return hasNewWords(screen, furniture) && cues.length === 0 && !loader;
  }

  /** What was played after the last input that had an effect. */
  private get deadInputs(): Timeline {
    const { history } = this.page;
    return slice(history, Math.min(history.frames, this.player.map.lastEffect.frames), history.frames);
  }

  /** The inputs that lead to the last thing worth seeing. */
  get failureTimeline(): Timeline {
    if (hasDied(this.log.health)) return this.page.history;
    return this.proof ? (this.ending?.timeline ?? idle(0)) : this.player.map.lastEffect;
  }

  session(): Session {
    const { player, proof, pulse, ending, log } = this;
    const { sight, prober, map } = player;
    const concluded = conclusionsOf(map, player.touch);
    const screen = summarise(sight.screen);
    const died = hasDied(log.health);
    return {
      method: player.earlierNulls ? "twin" : prober.method,
      clock: this.page.tab.settings.clock,
      loads: log.loads,
      health: log.health,
      pictures: sight.pictures,
      trials: [...map.log],
      ...concluded,
      search: {
        ...concluded.search,
        exhausted: this.explorer.exhausted && (prober.isSensitive || !screen.listens),
        // No search can try every piece on every place.
        mayAnswer: map.showsLife || sight.screen.targets.some(({ draggable }) => draggable),
        ...(!proof && {
          hearsPresses: (pulse?.pressHeardAgo ?? Number.POSITIVE_INFINITY) < this.deadInputs.frames,
          lacksFocus: pulse?.lacksFocus,
          marked: this.marked,
          ranOutOfTime: this.ranOutOfTime,
        }),
        gameLike: this.looksLikeGame || screen.hasCanvas || proof !== null,
      },
      play: this.play,
      loop: pulse?.loop ?? "none",
      fatalError: pulse?.fatalError ?? null,
      gameOver: this.isGameOver(),
      adBreakInPlay: this.adBreakInPlay,
      scoreOnly: sight.showsOnlyScore,
      awaited: proof ? this.awaitedInPlay : this.awaited?.endpoint,
      stoodIn: this.run.host.writes.standsIn,
      screen,
      picture: (died ? null : ending?.picture) ?? this.lastPicture,
      timeline: died || !ending ? this.page.history : ending.timeline,
      ending: died ? null : ending,
      checkpoints: this.checkpoints,
    };
  }

  close(): Promise<void> {
    return this.player.prober.close();
  }
}
