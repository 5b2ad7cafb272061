import type { Route } from "../evidence/evidence";
import { controlId, type Gesture, idle, isDirection, pressedPoints, type Timeline } from "../input/gesture";
import type { Tally } from "../maths/statistics";
import { isPressedOn, type Menu, menuOfButtons } from "../screen/menus";
import { isSameData } from "../values/same-data";
import { isEnough, Ledger, type Proof, worksMenu } from "./ledger";
import { answeredCue, onlyFlashes, outcomeOf } from "./outcome";
import { firstPlace, type Place } from "./places";
import type { Intent, Observation, Outcome, SeenCue, Trial, TrialEntry } from "./trial-log";
import { isSameView, type View } from "./views";

/** A switch changes an icon. A larger change that a second press puts back may be a move on a board. */
const SWITCH_CELLS = 40;

/** Where the game is, what its controls are and what is proved, from a trial log and nothing else. */
export class GameMap {
  readonly log: TrialEntry[] = [];
  here = firstPlace();
  readonly places = [this.here];
  readonly ledger = new Ledger(
    () => this.nulls,
    () => this.menu,
  );
  readonly counts = { trials: 0, deadTrials: 0, effects: 0 };
  route: Route = { steps: [], timeline: idle(0), lingering: [] };
  /** The inputs up to the last effect. */
  lastEffect: Timeline = idle(0);
  /** Set once play is proved. Nothing that follows unproves it. */
  proved: Proof | null = null;
  /** The controls have stopped working, so the old proof must not end a search. Any effect lifts this. */
  inDoubt = false;
  sawMenu = false;
  private nulls: Tally = { differed: 0, total: 0 };
  private screen: { cues: SeenCue[]; menu: Menu | null } = { cues: [], menu: null };
  private showedLife = false;
  private readonly banned = new Set<string>();
  private readonly menuInputs = new Set<string>();
  private readonly advances = new Map<string, number>();
  /** The mouse moves that have had an effect on this screen. */
  private readonly hovered = new Set<string>();

  static of(log: TrialEntry[]): GameMap {
    const map = new GameMap();
    for (const entry of log) map.add(entry);
    return map;
  }

  /** Once play is proved, a menu beside it takes nothing away. */
  get menu(): Menu | null {
    return this.proved ? null : (this.screen.menu ?? menuOfButtons(this.here.buttons));
  }

  /** The start prompt that is showing and did nothing, if there is one. */
  get deadStart(): SeenCue | undefined {
    return this.screen.cues.find(
      ({ ref, blocks }) => blocks && this.here.deadCues.has(ref) && !this.route.lingering.includes(ref),
    );
  }

  /** Where nothing has ever had an effect, even a prompt beside the game shows that play never began. */
  get unansweredStart(): SeenCue | undefined {
    const isUntouched = this.counts.effects === 0;
    return this.deadStart ?? this.screen.cues.find(({ meaning }) => isUntouched && meaning === "start");
  }

  /** A start prompt is showing, or Enter has led away from here before. Only what no menu uses is then a control. */
  private get isAtMenu(): boolean {
    const afterEnter = this.here.exits.get("key:Enter") ?? this.here;
    return !this.proved && (this.deadStart !== undefined || afterEnter !== this.here);
  }

  /** Too little to prove play, and too much for dead input. */
  get showsLife(): boolean {
    return this.showedLife || this.ledger.showsLife;
  }

  proof(): Proof {
    const proof = this.ledger.proof(this.isAtMenu);
    return this.inDoubt ? { ...proof, sustained: false } : proof;
  }

  timesAdvanced(gesture: Gesture): number {
    return this.advances.get(controlId(gesture)) ?? 0;
  }

  /** Whether making the gesture here could show nothing that is not known. */
  rulesOut(gesture: Gesture, isCue: boolean): boolean {
    const id = controlId(gesture);
    // A button lights up each time that the pointer comes to it, which is one effect and not several.
    if (!this.proved && this.hovered.has(gesture.label)) return true;
    if (isCue) return false;
    const exit = this.proved ? undefined : this.here.exits.get(id);
    // A key that turns the pages of a story leads to a screen like the one that it left.
    return (
      this.banned.has(id) ||
      (this.menuInputs.has(id) && (this.menu !== null || this.isAtMenu)) ||
      (exit ?? this.here) !== this.here
    );
  }

  /** What adding the trial would come to. */
  outcomeOf({ seen, intent }: Trial): Outcome {
    if (!seen) return "none";
    const { gesture } = seen;
    const isKnown = this.ledger.get(gesture) !== undefined;
    return outcomeOf(seen, intent, {
      advances: this.timesAdvanced(gesture),
      hits: this.ledger.get(gesture)?.hits ?? 0,
      isOnMenu: this.menu !== null && isPressedOn(this.menu, gesture),
      isControl: isKnown || (isDirection(gesture) && this.ledger.counted().length > 0),
      flipsSwitch:
        pressedPoints(gesture).length > 0 && this.here.switches.some((box) => isSameData(box, seen.changed)),
      column: this.proved ? null : this.ledger.column,
      comesBack: !this.proved && (this.placeLike(seen.views[1]) ?? this.here) !== this.here,
      mayRestart: this.inDoubt && !isKnown,
    });
  }

  add(entry: TrialEntry): void {
    this.log.push(entry);
    switch (entry.type) {
      case "trial":
        this.addTrial(entry);
        break;
      case "sounding":
        this.countTrial();
        break;
      case "screen":
        this.screen = entry;
        break;
      case "wait":
        this.addWait(entry);
        break;
      case "cue":
        if (entry.result === "dead") this.here.deadCues.add(entry.ref);
        else if (!this.route.lingering.includes(entry.ref)) this.route.lingering.push(entry.ref);
        break;
      case "answered":
        this.here.deadCues.clear();
        break;
      case "return":
        this.returnTo(this.places[entry.place] ?? this.here, entry.timeline);
        break;
      case "detour":
        this.showedLife ||= GameMap.of([...this.log.slice(0, -1), ...entry.entries]).showsLife;
        break;
      case "route":
        this.route = structuredClone(entry.route);
        break;
      case "play":
        this.beginPlay(entry.keepsRoute);
        break;
      case "doubt":
        this.inDoubt = true;
    }
  }

  private addWait({ brought, after, view }: Extract<TrialEntry, { type: "wait" }>): void {
    if (brought === "effect") this.noteEffect(after);
    if (this.proved) return;
    // An effect that takes so long is a way out of a screen, and what worked before it was a menu's.
    if (brought === "effect") this.enter(this.here);
    else this.here = this.addPlace("wait", { after, view }, this.here.deadCues);
  }

  private countTrial(): void {
    this.counts.trials++;
    this.counts.deadTrials++;
  }

  private noteEffect(after: Timeline): void {
    this.inDoubt = false;
    this.counts.effects++;
    this.counts.deadTrials = 0;
    this.lastEffect = after;
  }

  private addTrial(trial: Trial): void {
    const { seen, move, intent } = trial;
    const outcome = this.outcomeOf(trial);
    this.nulls = trial.nulls;
    this.countTrial();
    // A control that does nothing after a game over is still a control.
    if (outcome === "none" && !this.proved) this.ledger.miss(move);
    if (!seen) return;
    if (outcome === "none" && seen.held && onlyFlashes(seen)) this.here.buttons.push(seen.changed);
    if (outcome === "advanced") this.advance(seen, intent);
    if (outcome === "control") this.hit(seen);
    if (outcome !== "ignored") return;
    // A move that loses the game at one moment may be the right one at the next.
    if (seen.saysOver) this.showedLife = true;
    else this.banned.add(controlId(move));
    if (seen.undoesLast && move.kind === "click") this.here.switches.push(seen.changed);
    // A second drag puts two pieces back too, but no switch is worked that way.
    if (seen.undoesLast && seen.cells <= SWITCH_CELLS && move.kind !== "drag") this.ledger.drop(move);
    else this.ledger.miss(move);
  }

  private hit(seen: Observation): void {
    const { gesture } = seen;
    const entry = this.ledger.hit(seen);
    this.noteEffect(seen.after);
    this.here.hasAnswered = true;
    if (gesture.kind === "move") this.hovered.add(gesture.label);
    if (worksMenu(entry, this.menu) || (this.isAtMenu && !this.ledger.counted(true).includes(entry))) {
      // The same keys may well be the controls, once the menu has gone.
      this.sawMenu = true;
      this.menuInputs.add(controlId(gesture));
    }
  }

  private advance(seen: Observation, intent: Intent): void {
    const { gesture, after, newScene } = seen;
    const [from, view] = seen.views;
    const cue = answeredCue(seen, intent);
    this.advances.set(controlId(gesture), this.timesAdvanced(gesture) + 1);
    this.noteEffect(after);
    // A start button that stays beside the game begins another round of the same play.
    const startsAgain = cue?.meaning === "start" && !newScene && this.route.lingering.includes(cue.ref);
    const restarts = cue?.meaning === "restart" || (cue && seen.wasOver && this.ledger.earliest);
    const [first = ""] = this.here.views;
    const beginsAnew = !cue && isSameView(first, view) && !isSameView(from, view);
    if (this.proved || startsAgain || restarts || beginsAnew) return;
    this.setRoute([...(this.route.moves ?? []), { gesture, frame: after.frames }], after);
    this.here.views.push(from);
    const place =
      this.placeLike(view) ??
      this.addPlace(cue && cue.meaning !== "onward" ? "cue" : "guess", { after, view }, new Set());
    // A key that opens a screen and then closes it again calls up an overlay, wherever it is pressed.
    const closesOverlay =
      gesture.kind === "key" && place.exits.get(controlId(gesture)) === this.here && place !== this.here;
    if (closesOverlay) this.banned.add(controlId(gesture));
    this.here.exits.set(controlId(gesture), place);
    // Whatever was dead here before may work now.
    place.deadCues.clear();
    this.showedLife = false;
    this.enter(place);
  }

  private placeLike(view: View): Place | undefined {
    return [this.here, ...this.places].find(({ views }) => views.some((old) => isSameView(old, view)));
  }

  private addPlace(
    by: Place["by"],
    { after, view }: { after: Timeline; view: View },
    deadCues: Set<string>,
  ): Place {
    const { here: parent, places, route } = this;
    const moves = route.moves ?? [];
    const place = {
      ...firstPlace(),
      id: places.length,
      parent,
      by,
      views: [view],
      timeline: after,
      moves,
      deadCues,
    };
    places.push(place);
    return place;
  }

  private setRoute(moves: Place["moves"], timeline: Timeline): void {
    Object.assign(this.route, { moves, steps: moves.map(({ gesture }) => gesture.label), timeline });
  }

  private enter(place: Place): void {
    this.here = place;
    this.ledger.clear();
    this.hovered.clear();
  }

  private returnTo(place: Place, timeline = place.timeline): void {
    this.showedLife ||= this.ledger.showsLife;
    this.setRoute(place.moves, place.moves.length > 0 ? place.timeline : idle(0));
    this.lastEffect = timeline;
    this.enter(place);
  }

  private beginPlay(keepsRoute: boolean): void {
    const proof = this.proof();
    if (!isEnough(proof)) return;
    const [first] = this.ledger.counted();
    if (first && !keepsRoute) this.route.timeline = first.provedAfter;
    this.proved = proof;
  }
}
