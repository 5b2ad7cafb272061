import { isHarmless } from "@/core/audits/audit";
import type { Gesture, Timeline } from "@/core/input/gesture";
import type { Screen } from "@/core/screen/screen";
import type { GamePage } from "../../page/game-page";
import { HealthLog } from "../../page/health-log";
import type { TabHost } from "../../page/tab";
import { MAX_STRETCH } from "../../phases/arrival";
import { openPage, type Run } from "../../run";
import { both, type Effect } from "../../trial/prober";
import { Twins } from "../../trial/twins";
import type { Picture } from "../../vision/picture";

/** A gesture, and the inputs that lead to where it worked. */
export interface Moment {
  gesture: Gesture;
  after: Timeline;
  /** It is the way in, or the screen names it. */
  isNeeded: boolean;
}

/** How some players' page differs from a plain one. */
export interface Situation {
  /** Begins a sentence. */
  name: string;
  host?: Pick<TabHost, "density" | "layout">;
  /** What happens to a page at the moment. */
  enter?(page: GamePage): Promise<void>;
  /** Puts back what a reload does not. */
  leave?(page: GamePage): Promise<void>;
  /** What a player would try if the gesture did nothing. */
  standIns?(gesture: Gesture, screen: Screen): Gesture[];
  /** With a stand-in that works there is nothing to tell, even of a gesture that the screen names. */
  isForgiving?: boolean;
}

export interface Seen {
  picture: Picture;
  screen: Screen;
  effect: Effect | null;
  errors: string[];
}

export function errorsIn({ health }: HealthLog): string[] {
  return health.errors.map(({ message }) => message).filter((message) => !isHarmless(message));
}

export function runIn(run: Run, { host }: Situation): Run {
  run.host.deadline.allow((MAX_STRETCH + 1) * run.limitsMs.load + run.limitsMs.discovery);
  return { ...run, host: { ...run.host, ...host } };
}

/** Twins in one situation, on which moments are tried one after another. */
export class Stand {
  private readonly twins: Twins;

  private constructor(
    private readonly situation: Situation,
    readonly pages: [GamePage, GamePage],
    private readonly log: HealthLog,
  ) {
    this.twins = new Twins(...pages);
  }

  static async lend<T>(run: Run, situation: Situation, work: (stand: Stand) => Promise<T>): Promise<T> {
    const log = new HealthLog();
    const open = (): Promise<GamePage> => openPage(runIn(run, situation), "virtual", log);
    const stand = new Stand(situation, await both(open(), open()), log);
    return work(stand).finally(() => stand.twins.close());
  }

  private async onBoth(work?: (page: GamePage) => Promise<void>): Promise<void> {
    if (work) await both(work(this.pages[0]), work(this.pages[1]));
  }

  /** `aim` may move the gesture to where its target now is. */
  async see({ gesture, after }: Moment, aim?: (screen: Screen) => Gesture): Promise<Seen> {
    await this.onBoth(this.situation.leave);
    await this.twins.restart(after);
    await this.onBoth(this.situation.enter);
    const [picture, screen] = [await this.twins.picture(), await this.twins.page.tab.readScreen()];
    const effect = await this.twins.trial(aim?.(screen) ?? gesture, "normal");
    return { picture, screen, effect, errors: errorsIn(this.log) };
  }

  /** Whether any of these has an effect, after a gesture that had none. */
  async answersAny(gestures: Gesture[]): Promise<boolean> {
    for (const gesture of gestures) if (await this.twins.trial(gesture, "normal")) return true;
    return false;
  }
}
