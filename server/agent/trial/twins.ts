import { concat, type Gesture, idle, slice, type Timeline, withoutPresses } from "@/core/input/gesture";
import type { Tally } from "@/core/maths/statistics";
import type { Look } from "../injected/api";
import { Interruption } from "../interruptions";
import type { GamePage } from "../page/game-page";
import { addToMask, cellCount, type Difference, difference, outside, pixelsIn } from "../vision/difference";
import { isNewScene, type Picture } from "../vision/picture";
import { both, type Effect, MIN_EFFECT_PIXELS, type Prober, WATCH_FRAMES, type Watch } from "./prober";

/** Twins that differ in more of the picture than this, or in new places this often, do not repeat. */
const MAX_NOISE_SHARE = 0.15;
const MAX_DRIFTS = 4;
/** An effect must be this many times larger than any difference that arose beside it. */
const EFFECT_OVER_NOISE = 3;
/** Inputs that did nothing are dropped from the history once replaying them costs this much. */
const MAX_FUTILE_INPUTS = 24;

/** A game at 30 frames a second needs this many to be sure of drawing one. */
const DRAWN_FRAMES = 3;

/** Frames between looks during a gesture of many inputs. */
const LOOK_EVERY = { keys: 15, pointer: 48 };

/** An effect may be gone by the end of a trial, and in a burst, Left may undo what Right did. */
function earlyLooks(gesture: Gesture): number[] {
  const finishing = Math.max(gesture.frames - 2, 6);
  const every = gesture.kind === "key" ? LOOK_EVERY.keys : LOOK_EVERY.pointer;
  const count = gesture.inputs.length > 8 ? Math.floor((finishing - 1) / every) : 0;
  const looks = [...Array.from({ length: count }, (_, index) => (index + 1) * every), finishing];
  return looks.map((frame) => frame + (gesture.aim?.frames ?? 0));
}

/**
 * Two pages with the same seed and clock, kept at the same moment. The lead gets an input and the
 * shadow does not, so whatever then differs between them was caused by that input.
 */
export class Twins implements Prober {
  readonly method = "twin";
  readonly isSensitive = true;
  readonly nulls: Tally = { differed: 0, total: 0 };
  readonly noise = new Set<number>();
  private drifts = 0;
  /** The lead's history without the inputs that did nothing. */
  private essential: Timeline = idle(0);
  /** What was played in the trial that awaits `keep` or `undo`. */
  private open: Timeline = idle(0);
  /** The lead has had inputs that the shadow has not, with no effect so far. */
  private uneven = false;
  /** The last frames were compared by their calls, and not drawn. */
  private isUndrawn = false;
  /** The lead's picture, while the shadow has yet to be brought to that moment. */
  private awaitedAt: Picture | null = null;

  constructor(
    private lead: GamePage,
    private shadow: GamePage,
  ) {}

  get page(): GamePage {
    return this.lead;
  }

  async restart(timeline: Timeline): Promise<void> {
    await both(this.replay(this.lead, timeline), this.replay(this.shadow, timeline));
    this.essential = timeline;
    this.isUndrawn = false;
    this.uneven = false;
    this.awaitedAt = null;
  }

  private async replay(page: GamePage, timeline: Timeline): Promise<void> {
    await page.load();
    await page.play(timeline, "fingerprint");
  }

  async picture(): Promise<Picture> {
    if (this.isUndrawn) await this.playBoth(idle(DRAWN_FRAMES));
    return this.lead.picture();
  }

  private async playBoth(timeline: Timeline): Promise<void> {
    await both(this.lead.play(timeline, "fingerprint"), this.shadow.play(timeline, "fingerprint"));
    this.essential = concat(this.essential, timeline);
    this.isUndrawn = false;
  }

  private pictures(): Promise<[Picture, Picture]> {
    return both(this.lead.picture(), this.shadow.picture());
  }

  private get printsMatch(): boolean {
    return this.lead.fingerprint !== null && this.lead.fingerprint === this.shadow.fingerprint;
  }

  private unmasked(a: Picture, b: Picture): Difference {
    return outside(difference(a, b), this.noise);
  }

  private isTooNoisy(changed: Difference, picture: Picture): boolean {
    return this.noise.size + changed.size > MAX_NOISE_SHARE * cellCount(picture);
  }

  /** Records a comparison of twins that had the same input, and masks what differs. */
  private noteNull(changed: Difference, picture?: Picture): void {
    this.nulls.total++;
    if (!picture || pixelsIn(changed) < MIN_EFFECT_PIXELS) return;
    this.nulls.differed++;
    if (this.isTooNoisy(changed, picture) || ++this.drifts > MAX_DRIFTS) {
      throw new Interruption("not-repeatable", "The same inputs gave different pictures.");
    }
    addToMask(this.noise, changed, picture);
  }

  async pass(timeline: Timeline): Promise<boolean> {
    if (this.awaitedAt) await this.catchUp(this.awaitedAt);
    await this.playBoth(
      this.isUndrawn && timeline.frames < DRAWN_FRAMES ? concat(timeline, idle(DRAWN_FRAMES)) : timeline,
    );
    if (this.printsMatch) {
      this.noteNull(new Map());
      return false;
    }
    const [lead, shadow] = await this.pictures();
    const changed = this.unmasked(lead, shadow);
    if (pixelsIn(changed) < MIN_EFFECT_PIXELS || !(this.uneven || this.isTooNoisy(changed, lead))) {
      this.noteNull(changed, lead);
      return false;
    }
    const wasUneven = this.uneven;
    const noise = await this.reunite(lead);
    this.essential = this.lead.history;
    return wasUneven && pixelsIn(outside(changed, this.noise)) > EFFECT_OVER_NOISE * noise;
  }

  /** Brings the shadow to the lead's moment. Gives the number of pixels by which they still differ. */
  private async reunite(leadPicture: Picture): Promise<number> {
    await this.replay(this.shadow, this.lead.history);
    this.uneven = false;
    let picture = leadPicture;
    let changed = this.unmasked(picture, await this.shadow.picture());
    // The lead was stopped and looked at on its way, which some pages notice. Try once without that.
    if (pixelsIn(changed) >= MIN_EFFECT_PIXELS && this.drifts < MAX_DRIFTS) {
      await this.replay(this.lead, this.shadow.history);
      const [lead, shadow] = await this.pictures();
      picture = lead;
      changed = this.unmasked(lead, shadow);
    }
    this.noteNull(changed, picture);
    return pixelsIn(changed);
  }

  async trial(gesture: Gesture, watch: Watch): Promise<Effect | null> {
    if (this.awaitedAt) await this.catchUp(this.awaitedAt);
    const before = this.lead.history;
    const aim = gesture.aim ?? idle(0);
    const played = concat(aim, gesture, idle(WATCH_FRAMES[watch]));
    const unplayed = concat(aim, withoutPresses(gesture), idle(WATCH_FRAMES[watch]));
    const looks = watch === "glance" ? [played.frames] : [...earlyLooks(gesture), played.frames];

    let strongest: { changed: Difference; pictures: [Picture, Picture] } | null = null;
    let last: { pictures: [Picture, Picture]; differs: boolean } | null = null;
    let frame = 0;
    const differsAt = async (to: number, look: Look): Promise<boolean> => {
      await both(
        this.lead.play(slice(played, frame, to), look),
        this.shadow.play(slice(unplayed, frame, to), look),
      );
      frame = to;
      this.isUndrawn = look === "calls";
      return !this.printsMatch;
    };
    for (const to of looks) {
      last = null;
      // Until something differs, the calls say all that pixels would.
      const readsCalls = this.lead.usesWebgl && !strongest && to - DRAWN_FRAMES > frame;
      if (readsCalls && !(await differsAt(to - DRAWN_FRAMES, "calls"))) continue;
      if (!(await differsAt(to, "fingerprint"))) continue;
      const pictures = await this.pictures();
      const changed = this.unmasked(...pictures);
      last = { pictures, differs: pixelsIn(changed) >= MIN_EFFECT_PIXELS };
      if (last.differs && (!strongest || pixelsIn(changed) >= pixelsIn(strongest.changed)))
        strongest = { changed, pictures };
    }
    if (!strongest) {
      this.essential = concat(this.essential, idle(frame));
      this.uneven = true;
      return null;
    }

    const [screen, idleScreen] = await both(this.lead.tab.readScreen(), this.shadow.tab.readScreen());
    const ending = last?.pictures[0] ?? (await this.lead.picture());
    this.open = played;
    return {
      gesture,
      before,
      with: { picture: strongest.pictures[0], screen },
      without: { picture: strongest.pictures[1], screen: idleScreen },
      changed: strongest.changed,
      lasting: last?.differs ?? false,
      newScene: last !== null && isNewScene(...last.pictures, screen.surface),
      proof: { kind: "single" },
      ending,
    };
  }

  /** Brings both pages to the lead's moment without the inputs that did nothing, if there are many and that works. */
  private async shorten(leadPicture: Picture): Promise<boolean> {
    const whole = this.lead.history;
    if (whole.inputs.length - this.essential.inputs.length <= MAX_FUTILE_INPUTS) return false;
    await this.restart(this.essential);
    const repeats = (picture: Picture): boolean =>
      pixelsIn(this.unmasked(picture, leadPicture)) < MIN_EFFECT_PIXELS;
    if ((await this.pictures()).every(repeats)) return true;
    await this.replay(this.lead, whole);
    this.essential = whole;
    return false;
  }

  /** Gives the number of pixels by which the pages then differ. */
  private async catchUp(leadPicture: Picture): Promise<number> {
    this.awaitedAt = null;
    return (await this.shorten(leadPicture)) ? 0 : this.reunite(leadPicture);
  }

  async keep({ ending, changed }: Effect, repeats = false): Promise<boolean> {
    this.essential = concat(this.essential, this.open);
    // A reload is most of a check's cost, and nothing may be asked of the shadow again.
    if (repeats && this.drifts === 0) {
      this.awaitedAt = ending;
      return true;
    }
    const noise = await this.catchUp(ending);
    return pixelsIn(outside(changed, this.noise)) >= Math.max(MIN_EFFECT_PIXELS, EFFECT_OVER_NOISE * noise);
  }

  async undo(): Promise<boolean> {
    this.essential = concat(this.essential, idle(this.open.frames));
    [this.lead, this.shadow] = [this.shadow, this.lead];
    await this.catchUp(await this.lead.picture());
    return true;
  }

  /** Closes the shadow and hands over the lead. */
  async separate(): Promise<GamePage> {
    await this.shadow.tab.close();
    return this.lead;
  }

  async close(): Promise<void> {
    await both(this.lead.tab.close(), this.shadow.tab.close());
  }
}
