import { setTimeout as sleep } from "node:timers/promises";
import { concat, framesIn, type Gesture, idle, type Timeline } from "@/core/input/gesture";
import type { GameMap } from "@/core/map/game-map";
import type { Screen } from "@/core/screen/screen";
import { saysGameOver } from "@/core/screen/vocabulary";
import type { Cue } from "../../../core/screen/cues";
import { Interruption } from "../interruptions";
import type { Journal } from "../journal/journal";
import { mayOpenSockets } from "../network/server-line";
import type { Effect, Prober, Watch } from "./prober";

/** For an engine to notice an answer and send what follows from it. */
const FOLLOW_UP = idle(20);
const MAX_FOLLOW_UPS = 5;
const MAX_RELEASES = 6;
/** A timer that saves would have done so again by then, which shows that the game does not wait for it. */
const REPEAT_MS = 12_000;

/** The player, as this needs it. */
interface Asker {
  readonly prober: Prober;
  readonly map: GameMap;
  readonly journal: Journal;
  readonly screen: Screen;
  readonly playing: boolean;
  compare(gesture: Gesture, watch: Watch): Promise<Effect | null>;
  wait(frames: number): Promise<void>;
  rewind(timeline: Timeline): Promise<void>;
}

/** Finds the withheld writes without which a game cannot be got into, and lets the server hear them once. */
export class NeededWrites {
  /** The kinds that the last trial sent because its input did nothing without them. */
  private lastMoves: string[] = [];
  private releases = 0;

  constructor(private readonly player: Asker) {}

  /** A trial that is made again with the server's answers, if its input is one that asks the server. */
  async trial(gesture: Gesture, watch: Watch, cue?: Cue): Promise<Effect | null> {
    const { player } = this;
    const { page, method } = player.prober;
    const { gate } = page.tab.line;
    const trial = (): Promise<Effect | null> => player.compare(gesture, watch);
    this.lastMoves = [];
    if (player.playing || gate.rules.isPlayProved) return trial();
    const leadsIn =
      cue !== undefined && cue.meaning !== "restart" && player.map.ledger.counted().length === 0;
    let effect: Effect | null = null;
    const trialAgain = async (): Promise<void> => {
      effect = await trial();
    };
    if (leadsIn && method !== "twin") return gate.whileOpen(trialAgain).then(() => effect);

    const before = page.history;
    const marks = new Map([...gate.rules.gates].map((each) => [each, each.held.length]));
    await trialAgain();
    const heldBy = [...marks].map(([each, mark]) => ({ isLead: each === gate, held: each.held.slice(mark) }));
    // What the twin with no input sent too was a timer's doing.
    const timed = new Set(heldBy.flatMap(({ isLead, held }) => (isLead ? [] : held.map(({ kind }) => kind))));
    const caused = heldBy
      .flatMap(({ isLead, held }) => (isLead ? held : []))
      .filter(({ kind, isRecord }) => !isRecord && !timed.has(kind) && !gate.rules.moves.has(kind));
    if (!effect && cue) await this.leaveForSocket();
    if (caused.length === 0 || (effect && !leadsIn) || this.releases >= MAX_RELEASES) return effect;
    if (!leadsIn) {
      const { openWrites, awaited } = await page.tab.pulse();
      const isIgnored = (endpoint: string): boolean =>
        openWrites.findLast((open) => open.endpoint === endpoint)?.isHeeded === false;
      if (caused.every(({ endpoint }) => isIgnored(endpoint))) return null;
      if (method !== "twin" && !awaited?.byInput) return null;
    }

    this.releases++;
    player.journal.decide("Let the server hear this input, once", `${gesture.label} asks the game's server.`);
    if (page.isVirtual) await player.prober.restart(before);
    const sent = await gate.whileOpen(async () => {
      for (const held of page.isVirtual ? [] : caused) gate.release(held);
      await trialAgain();
    }, timed);
    this.lastMoves = leadsIn ? [] : sent;
    return effect;
  }

  /** The last trial's input is a control. If it works only through the server, proof of play needs a few more. */
  noteControl(): void {
    for (const kind of this.lastMoves) this.player.prober.page.tab.line.gate.rules.moves.add(kind);
  }

  /** For a search that has stalled. Tells whether the game was waiting for its server, and has now heard from it. */
  async endWait(): Promise<boolean> {
    const { player } = this;
    const { page } = player.prober;
    const { line } = page.tab;
    const isStalled = (): boolean =>
      !player.playing &&
      !line.gate.rules.isPlayProved &&
      !player.screen.texts.some(({ text }) => saysGameOver(text));
    if (!isStalled() || this.releases >= MAX_RELEASES || !line.awaited(await page.tab.pulse())) return false;
    await this.leaveForSocket();
    if (player.map.ledger.counted().length > 0) return false;
    if (page.isVirtual) await player.wait(framesIn(REPEAT_MS));
    const { held } = line.awaited(await page.tab.pulse()) ?? {};
    if (!isStalled() || !held || (held.isRecord && !held.beforeInput)) return false;

    this.releases++;
    player.journal.decide("Let the server answer, once", `The game waits for ${held.endpoint}.`);
    await line.gate.whileOpen(async () => {
      line.gate.release(held);
      for (let round = 0, sent = -1; round < MAX_FOLLOW_UPS && sent < line.gate.sentCount; round++) {
        sent = line.gate.sentCount;
        await page.tab.answer(Promise.race([line.gate.answered(), sleep(10_000, null, { ref: false })]));
        await page.play(FOLLOW_UP);
      }
    });
    if (page.isVirtual) await player.rewind(concat(player.map.lastEffect, FOLLOW_UP));
    player.map.add({ type: "answered" });
    return true;
  }

  /** No recording can go on with a socket's talk. */
  private async leaveForSocket(): Promise<void> {
    const { tab } = this.player.prober.page;
    const { line } = tab;
    if (!line.recordedSockets || !mayOpenSockets(line.gate.rules) || this.player.map.ledger.showsLife) return;
    if (line.awaited(await tab.pulse())?.isSocket)
      throw new Interruption("needs-socket", "The game waits for its server on a socket.");
  }
}
