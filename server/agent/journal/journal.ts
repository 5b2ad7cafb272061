import type {
  ActionRecord,
  AgentEvent,
  DecisionRecord,
  Hint,
  Phase,
  Progress,
} from "@/core/evidence/progress";
import type { Control, FilmFrame, LogEntry } from "@/core/evidence/report";
import { maskData } from "@/core/secrets/mask";
import type { Picture } from "../vision/picture";
import type { Album } from "./album";

/** The part of the whole run's progress bar that each phase fills. */
const SPANS: Record<Phase, [number, number]> = {
  load: [0, 15],
  discovery: [15, 60],
  exploration: [60, 90],
  evaluation: [90, 100],
};
const MAX_LOG_ENTRIES = 300;
const MAX_LOG_LENGTH = 500;
const MAX_ACTIONS = 1000;
const MAX_FILM_FRAMES = 24;
const LIVE_PICTURE_MS = 500;

/** The run's account of itself. Each entry is told to the host as it is made. */
export class Journal {
  readonly actions: ActionRecord[] = [];
  readonly decisions: DecisionRecord[] = [];
  readonly entries: LogEntry[] = [];
  readonly film: FilmFrame[] = [];
  private readonly startedAt = performance.now();
  private readonly logged = new Set<string>();
  private phase: Phase = "load";
  private progress = 0;
  private shownAt = Number.NEGATIVE_INFINITY;

  constructor(
    readonly album: Album,
    /** Kept out of every event. */
    private readonly secrets: string[],
    private readonly onEvent?: (event: AgentEvent) => void,
  ) {}

  get elapsedMs(): number {
    return Math.round(performance.now() - this.startedAt);
  }

  private emit(event: AgentEvent): void {
    try {
      this.onEvent?.(maskData(event, this.secrets));
    } catch {
      // A listener's fault must not change the verdict.
    }
  }

  private report(
    status: Progress["status"],
    message: string,
    hint: Hint,
    evidence?: Progress["evidence"],
  ): void {
    const { phase, elapsedMs } = this;
    const progress = Math.round(this.progress);
    this.emit({
      type: "progress",
      progress: { phase, status, progress, message, hint, elapsedMs, evidence },
    });
  }

  begin(phase: Phase, message: string): void {
    this.phase = phase;
    this.progress = SPANS[phase][0];
    this.report("started", message, phase === "evaluation" ? "summarizing" : "thinking");
  }

  end(status: "completed" | "failed", message: string, screenshot?: string): void {
    this.progress = SPANS[this.phase][1];
    this.report(status, message, "summarizing", screenshot ? { screenshot } : undefined);
  }

  /** Says what is under way. How long a phase will take is unknown, so its bar nears the end and waits. */
  doing(message: string, hint: Hint = "acting"): void {
    this.progress += (SPANS[this.phase][1] - this.progress) * 0.04;
    this.report("in_progress", message, hint, hint === "acting" ? { action: message } : undefined);
  }

  action(action: string, reasoning: string, outcome: string): void {
    if (this.actions.length >= MAX_ACTIONS) return;
    const record = { elapsedMs: this.elapsedMs, phase: this.phase, action, reasoning, outcome };
    this.actions.push(record);
    this.emit({ type: "action", action: record });
  }

  decide(decision: string, reasoning: string, confidence: number | null = null): void {
    const record = { elapsedMs: this.elapsedMs, phase: this.phase, decision, reasoning, confidence };
    this.decisions.push(record);
    this.emit({ type: "decision", decision: record });
  }

  control({ kind, input, confidence, evidence }: Control): void {
    this.emit({ type: "control", control: { kind, input, confidence, evidence } });
  }

  /** Twins say everything twice or more, so each line is kept once. */
  log(source: LogEntry["source"], level: LogEntry["level"], line: string): void {
    const text = line.slice(0, MAX_LOG_LENGTH);
    // Chatter may take only half of the room, so that it cannot crowd out errors.
    const room = level === "info" ? MAX_LOG_ENTRIES / 2 : MAX_LOG_ENTRIES;
    if (this.entries.length >= room || this.logged.has(source + text)) return;
    this.logged.add(source + text);
    this.entries.push({ elapsedMs: this.elapsedMs, source, level, text });
  }

  /** Sends the live picture, if it is time for a new one. */
  show(picture: Picture): void {
    if (!this.onEvent || performance.now() - this.shownAt < LIVE_PICTURE_MS) return;
    this.shownAt = performance.now();
    this.album.preview(picture, (jpeg) => this.emit({ type: "picture", jpeg }));
  }

  /** Adds a frame to the film strip. A full strip keeps its start and its newest frame. */
  addFrame(picture: Picture, label: string): string {
    const path = this.album.save(picture);
    if (this.film.length >= MAX_FILM_FRAMES) this.film.splice(MAX_FILM_FRAMES / 2, 1);
    this.film.push({ path, phase: this.phase, elapsedMs: this.elapsedMs, label });
    this.show(picture);
    return path;
  }
}
