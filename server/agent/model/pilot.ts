import { MAX_ACTIONS, type Move, moveOf, TURN, type Turn } from "@/core/guided/actions";
import { gridOf, rescaled } from "@/core/guided/grid";
import { LoopWatch } from "@/core/guided/loops";
import { controlId } from "@/core/input/gesture";
import type { Outcome } from "@/core/map/trial-log";
import type { StepOpinion } from "@/core/model/opinion";
import { centerOf } from "@/core/screen/geometry";
import type { Player } from "../trial/player";
import { summarise } from "../trial/sight";
import { isNewScene, type Picture } from "../vision/picture";
import type { Advisor } from "./advisor";
import { drawMarks, findMarks } from "./marks";

/** A budget may allow more calls, but a model that has not got there by now seldom does. */
const MAX_TURNS = { "way-in": 12, goal: 30 };
const MAX_NEW_PLANS = 2;
const MAX_HISTORY = 30;
const MAX_LINES = 40;

const RESULTS: Record<Outcome, string> = {
  none: "No visible effect",
  control: "Changed the game",
  advanced: "Led to another screen",
  ignored: "Paused the game, toggled a setting or tried to leave, and was undone",
  skipped: "Refused: the page does not listen for it, or it must not be pressed",
};

export interface Task {
  /** With none, the task is to get into play. */
  goal?: string;
  /** Called after each move with an effect. Tells whether measurement has ended the task. */
  isDone?(move: Move, outcome: Outcome): Promise<boolean>;
  /** Takes the game back to where the task began, if that can be done. */
  startOver(): Promise<boolean>;
}

/** Makes a model's moves, or those that it made in an earlier run. The prober says what each one did. */
export class Pilot {
  /** Since the task began, or began again. */
  moves: Move[] = [];
  isDone = false;
  private history: { action: string; result: string }[] = [];
  private readonly scenes: Picture[] = [];

  constructor(
    private readonly player: Player,
    private readonly task: Task,
  ) {}

  private async make(move: Move, reasoning: string): Promise<Outcome> {
    const { player } = this;
    if ("waitFrames" in move) {
      this.moves.push(move);
      await player.wait(move.waitFrames);
      this.history.push({ action: "Wait", result: "Time passed" });
      return "none";
    }
    const { gesture, navigates } = move;
    const outcome = await player.attempt(gesture, reasoning, {
      entryOnly: navigates,
      watch: navigates ? "long" : "normal",
    });
    this.history.push({ action: gesture.label, result: RESULTS[outcome] });
    if (outcome === "skipped") player.journal.action(gesture.label, reasoning, "Refused");
    // A move that shows nothing may be one of a sequence.
    if (outcome !== "skipped" && outcome !== "ignored") this.moves.push(move);
    if (outcome === "control" || outcome === "advanced")
      this.isDone = (await this.task.isDone?.(move, outcome)) ?? false;
    return outcome;
  }

  async repeat(moves: Move[]): Promise<void> {
    for (const move of moves) if (!this.isDone) await this.make(move, "A model chose it in an earlier run");
  }

  async startOver(): Promise<void> {
    if (!(await this.task.startOver())) return;
    this.moves = [];
    this.history = [];
  }

  /** Alike for two looks at one screen, though things move on it. */
  private sceneOf(picture: Picture, lines: string[]): string {
    const known = this.scenes.findIndex((scene) => !isNewScene(scene, picture, this.player.surface));
    return `${known < 0 ? this.scenes.push(picture) - 1 : known} ${lines.join().replace(/\d/g, "")}`;
  }

  /** Tells whether any move had an effect. The rest of a turn was meant for a screen that has gone. */
  private async play(moves: (Move | string)[], { plan }: Turn, before: Picture): Promise<boolean> {
    const { player } = this;
    let hadEffect = false;
    for (const move of moves) {
      if (typeof move === "string") {
        this.history.push({ action: "An action", result: `Refused. ${move}` });
        player.journal.action("An action that the model proposed", plan, `Refused. ${move}`);
        continue;
      }
      const outcome = await this.make(move, `The model's plan: ${plan}`);
      hadEffect ||= outcome === "control" || outcome === "advanced";
      if (this.isDone) break;
      if (outcome !== "advanced" && !("waitFrames" in move)) continue;
      if (isNewScene(before, await player.sight.picture(), player.surface)) return true;
    }
    return hadEffect;
  }

  /** Asks turn by turn, until the task is done, the model gives up or fails, or its plans keep looping. */
  async fly(advisor: Advisor): Promise<StepOpinion> {
    const { player, task } = this;
    const { journal, sight } = player;
    const purpose = task.goal ? "goal" : "way-in";
    const loops = new LoopWatch(task.goal ? "play" : "menus");
    const failedPlans: { plan: string; why: string }[] = [];
    for (let turns = 0; turns < MAX_TURNS[purpose] && failedPlans.length <= MAX_NEW_PLANS; turns++) {
      journal.doing("Asking the model what to do", "thinking");
      await sight.recognise();
      const { screen } = sight;
      const picture = await advisor.view(sight.last as Picture, player.prober.page.tab);
      const marks = findMarks(picture, screen);
      const { title, lines } = summarise(screen);
      const size = { width: picture.width, height: picture.height };
      const grid = gridOf(advisor.model.name, size);
      const targets = marks.map(({ label, box }, index) => ({
        number: index + 1,
        label,
        ...rescaled(centerOf(box), size, grid),
      }));
      const message = {
        goal: task.goal,
        frame: { ...grid, input: player.touch ? "touch" : "mouse and keyboard" },
        game: { title, lines: lines.slice(0, MAX_LINES), targets },
        history: this.history.slice(-MAX_HISTORY),
        failedPlans,
      };
      const marked = await drawMarks(picture, marks);
      const reply = await advisor.ask(purpose, message, [marked], TURN);
      if (reply.failure) return { answer: "unanswered", reason: reply.failure.message };
      const turn = reply.answer;
      journal.addFrame(marked, "As the model saw it");
      journal.decide(`The model's plan: ${turn.plan}`, turn.observation);
      if (turn.status === "impossible") return { answer: "no", reason: turn.observation };
      if (turn.status === "reached" && task.goal) return { answer: "yes", reason: turn.observation };

      const moves = turn.actions
        .slice(0, MAX_ACTIONS)
        .map((action) => moveOf(action, { screen, size, grid, marks }));
      const hadEffect = await this.play(moves, turn, sight.last as Picture);
      if (this.isDone) return { answer: "yes", reason: turn.plan };
      const names = moves.map((move) =>
        typeof move === "object" && "gesture" in move ? controlId(move.gesture) : "",
      );
      const loop = loops.note(this.sceneOf(picture, lines), names, hadEffect);
      if (!loop) continue;
      journal.decide("The model is in a loop, and needs a new plan", loop);
      if (failedPlans.push({ plan: turn.plan, why: loop }) <= MAX_NEW_PLANS) await this.startOver();
    }
    return { answer: "no", reason: failedPlans.at(-1)?.why ?? "The model used all its turns." };
  }
}
