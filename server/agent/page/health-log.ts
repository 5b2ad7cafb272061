import { BROWSER_SAYS } from "@/core/evidence/browser-wording";
import type { Health, PageError } from "@/core/evidence/evidence";
import type { StackFrame } from "@/core/evidence/report";
import type { Pulse } from "../injected/api";

const MAX_ERRORS = 50;
const MAX_LENGTH = 400;
const MAX_COMPLAINTS = 20;

/** What went wrong inside the pages of one session, over all their loads. */
export class HealthLog {
  loads = 0;
  readonly health: Health = {
    errors: [],
    hung: false,
    tabCrashed: false,
    contextLost: false,
    usesWebgl: false,
    inked: null,
    keepsDrawing: false,
    lacks: [],
  };

  noteError(text: string, afterInput: boolean, readStack: () => StackFrame[] = () => []): PageError {
    const message = text.slice(0, MAX_LENGTH);
    const { errors } = this.health;
    const error = errors.find((known) => known.message === message) ?? { message, afterInput, count: 0 };
    if (error.count++ === 0 && errors.length < MAX_ERRORS) errors.push(error);
    this.noteStack(message, readStack);
    return error;
  }

  /** An error keeps its first stack. It may come in every frame, so later ones are not even read. */
  noteStack(text: string, readStack: () => StackFrame[]): void {
    const error = this.health.errors.find(({ message }) => message === text.slice(0, MAX_LENGTH));
    if (!error || error.stack) return;
    const stack = readStack();
    if (stack.length > 0) error.stack = stack;
  }

  noteConsole(text: string): void {
    const { complaints = [] } = this.health;
    if (complaints.length < MAX_COMPLAINTS && BROWSER_SAYS.anyRefusal.test(text))
      this.health.complaints = [...new Set([...complaints, text.slice(0, MAX_LENGTH)])];
  }

  noteExit(url: string): void {
    const { exits = [] } = this.health;
    // A query often holds the time, or a visitor's number.
    if (exits.length < MAX_COMPLAINTS)
      this.health.exits = [...new Set([...exits, url.replace(/[?#].*/, "").slice(0, MAX_LENGTH)])];
  }

  notePulse(pulse: Pulse): void {
    const { health } = this;
    health.contextLost = pulse.contextLost;
    for (const url of pulse.exits) this.noteExit(url);
    health.silenced = pulse.silenced;
    health.dialogs = pulse.dialogs;
    health.peakHeapBytes = Math.max(health.peakHeapBytes ?? 0, pulse.heapBytes);
    health.keepsDrawing ||= pulse.keepsDrawing;
    health.canvasHasChanged ||= pulse.canvasHasChanged;
    health.usesWebgl ||= pulse.usesWebgl;
    health.inked = health.inked || (pulse.inked ?? health.inked);
    health.lacks = [...new Set([...health.lacks, ...pulse.lacks])];
  }
}

/** One pulse for a page, from those of its frames. A frame with a canvas speaks for the game. */
export function mergePulses(pulses: Pulse[]): Pulse {
  const canvases = pulses.filter(({ inked }) => inked !== null);
  const game = canvases.length > 0 ? canvases : pulses;
  const heard = game.flatMap(({ pressHeardAgo }) => pressHeardAgo ?? []);
  return {
    loop:
      (["running", "stopped"] as const).find((state) => game.some(({ loop }) => loop === state)) ?? "none",
    lastBeat: game.reduce((latest, { lastBeat }) => (lastBeat.frame > latest.frame ? lastBeat : latest), {
      frame: 0,
      longestGap: 0,
    }),
    silentFrames: Math.min(Number.MAX_SAFE_INTEGER, ...game.map(({ silentFrames }) => silentFrames)),
    pressHeardAgo: heard.length > 0 ? Math.min(...heard) : null,
    lacksFocus: canvases.length > 0 && canvases.every(({ lacksFocus }) => lacksFocus),
    fatalError: game.find(({ fatalError }) => fatalError)?.fatalError ?? null,
    inked: canvases.length > 0 ? canvases.some(({ inked }) => inked) : null,
    keepsDrawing: game.some((pulse) => pulse.keepsDrawing),
    canvasHasChanged: pulses.some((pulse) => pulse.canvasHasChanged),
    drawsInWorker: pulses.some((pulse) => pulse.drawsInWorker),
    usesWebgl: pulses.some((pulse) => pulse.usesWebgl),
    contextLost: pulses.some((pulse) => pulse.contextLost),
    lacks: pulses.flatMap((pulse) => pulse.lacks),
    dialogs: pulses.flatMap((pulse) => pulse.dialogs),
    heapBytes: Math.max(0, ...pulses.map(({ heapBytes }) => heapBytes)),
    silenced: pulses.some(({ silenced }) => silenced),
    adBreaks: pulses.reduce((sum, { adBreaks }) => sum + adBreaks, 0),
    exits: pulses.flatMap((pulse) => pulse.exits),
    openWrites: pulses.flatMap((pulse) => pulse.openWrites),
    awaited: [...game, ...pulses].find(({ awaited }) => awaited)?.awaited ?? null,
  };
}
