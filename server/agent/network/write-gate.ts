import { endpointOf, isRecordOfPlay } from "@/core/network/writes";
import type { Answer, PausedWrite } from "../driver/requests";
import { type Cause, type Exchange, keysOf, type WriteKeys, type WriteRecording } from "./write-recording";

/** Moves that a server may hear before they have proved play. */
const MAX_MOVES = 30;
const MAX_HELD = 200;
/** A write reaches the server on the first visit, and at most once more for a second look. */
const MAX_TIMES_SENT = 2;

/**
 * What may go to the server, of the writes that it has not heard.
 * `firsts` is the first of each kind, and like `all but records` leaves out saves and scores.
 */
export type Passes = "nothing" | "firsts" | "all but records" | "all";

/** `visit`: a player's one visit. `second look`: the same again, to confirm a fault. `copy`: every other page. */
export type Role = "visit" | "second look" | "copy";

export interface HeldWrite {
  endpoint: string;
  kind: string;
  isRecord: boolean;
  beforeInput: boolean;
  /** It got an empty success. */
  isAnswered?: boolean;
}

/** What the gates of one run share. */
export class WriteRules {
  /** From here on a game's inputs are simulated play, and none of them is sent. */
  isPlayProved = false;
  /** Withheld writes get an empty success, where they would otherwise get no answer at all. */
  standsIn = false;
  /** The template says that its forms may be sent twice. */
  repeatsSteps = false;
  /** Kinds without whose answer an input does nothing, as in a game that its server plays. */
  readonly moves = new Set<string>();
  movesLeft = MAX_MOVES;
  /** Kinds that nothing may send. */
  readonly barred = new Set<string>();
  /** The addresses that were spared a write. */
  readonly spared = new Set<string>();
  readonly gates = new Set<WriteGate>();

  constructor(readonly recording: WriteRecording) {}
}

/** Decides, for one tab, whether each write is sent, answered from the recording, or left with no answer. */
export class WriteGate {
  passes: Passes = "nothing";
  cause: Cause = "visit";
  hadInput = false;
  /** Since the page last loaded. */
  held: HeldWrite[] = [];
  heldCount = 0;
  sentCount = 0;
  private readonly unanswered = new Map<HeldWrite, [PausedWrite, WriteKeys]>();
  private readonly heldUrls = new Set<string>();
  private readonly used = new Set<Exchange>();
  private readonly underWay = new Set<Promise<unknown>>();
  /** While the gate is open for one input: the kinds that it has sent, and those that it did not cause. */
  private opening: { sent: Set<string>; except: ReadonlySet<string> } | null = null;
  private cannotWait = false;

  constructor(
    readonly rules: WriteRules,
    private readonly role: Role,
  ) {
    rules.gates.add(this);
  }

  /** For a page that Playproof loads again. */
  startAgain(): void {
    this.held = [];
    this.hadInput = false;
    for (const collection of [this.unanswered, this.heldUrls, this.used]) collection.clear();
  }

  withholds(method: string, url: string): boolean {
    return this.heldUrls.has(`${method} ${url}`);
  }

  take(write: PausedWrite): void {
    const { recording, moves } = this.rules;
    const keys = keysOf(write);
    const recorded = recording.next(keys, this.used);
    if (recorded && this.sendsAgain(recorded)) this.send(write, recorded);
    else if (recorded) this.answer(write, recorded);
    else if (this.maySend(write, keys)) this.sendNew(write, keys);
    else {
      // A second round starts with the answer that the first one got, and costs the player nothing.
      const earlier = moves.has(keys.kind) ? undefined : recording.lastAsked(keys.kind);
      if (earlier) this.answer(write, earlier);
      else this.hold(write, keys);
    }
  }

  private sendsAgain({ timesSent }: Exchange): boolean {
    const { recording, repeatsSteps } = this.rules;
    // After a sign-in, a new session would not fit the recorded one.
    return this.role === "second look" && timesSent < MAX_TIMES_SENT && (repeatsSteps || !recording.hasSteps);
  }

  private maySend(write: PausedWrite, { kind }: WriteKeys): boolean {
    const { rules, passes, opening } = this;
    if (rules.recording.isFull || rules.barred.has(kind)) return false;
    if (passes === "all") return true;
    if (isRecordOfPlay(write) || opening?.except.has(kind)) return false;
    if (passes === "all but records") return true;
    if (rules.moves.has(kind)) return !rules.isPlayProved && rules.movesLeft-- > 0;
    return opening ? opening.sent.has(kind) || this.isFirst(kind) : passes === "firsts" && this.isFirst(kind);
  }

  private isFirst(kind: string): boolean {
    return !this.rules.recording.lastAsked(kind);
  }

  private sendNew(write: PausedWrite, keys: WriteKeys): void {
    const isAsked = this.cause === "visit" && (this.hadInput || this.opening);
    this.opening?.sent.add(keys.kind);
    this.send(write, this.rules.recording.add(keys, isAsked ? "input" : this.cause));
  }

  private send(write: PausedWrite, exchange: Exchange): void {
    this.used.add(exchange);
    this.heldUrls.delete(`${write.method} ${write.url}`);
    exchange.timesSent++;
    this.sentCount++;
    const sending = write.send().then((answer) => {
      if (answer) this.rules.recording.noteAnswer(exchange, answer);
      this.underWay.delete(sending);
    });
    this.underWay.add(sending);
  }

  private answer(write: PausedWrite, exchange: Exchange): void {
    this.used.add(exchange);
    void this.rules.recording.answerTo(exchange).then(write.answer);
  }

  /** To the game its server is only slow. An error or a made-up answer could break it. */
  private hold(write: PausedWrite, keys: WriteKeys): void {
    const { recording, standsIn } = this.rules;
    const endpoint = endpointOf(write.url);
    const held: HeldWrite = {
      endpoint,
      kind: keys.kind,
      isRecord: isRecordOfPlay(write),
      beforeInput: !this.hadInput,
    };
    const hasRoom = this.held.length < MAX_HELD;
    if (hasRoom) this.held.push(held);
    if (recording.withheld.size < MAX_HELD) recording.withheld.add(keys.kind);
    held.isAnswered = standsIn || this.cannotWait || !hasRoom;
    if (!held.isAnswered) this.unanswered.set(held, [write, keys]);
    this.withhold(write, held.isAnswered);
  }

  /** Keeps a request from the server, and gives it an empty success or no answer at all. */
  withhold(write: PausedWrite, isAnswered: boolean): void {
    const { spared } = this.rules;
    this.heldCount++;
    this.heldUrls.add(`${write.method} ${write.url}`);
    if (spared.size < MAX_HELD) spared.add(endpointOf(write.url));
    if (isAnswered) write.answer(standIn(write));
  }

  /** The page has made a request that blocks it, and would hang without an answer. */
  answerAtOnce(): void {
    this.cannotWait = true;
    for (const [write] of this.unanswered.values()) write.answer(standIn(write));
    this.unanswered.clear();
  }

  /** Sends a write that has been waiting. */
  release(held: HeldWrite): void {
    const [write, keys] = this.unanswered.get(held) ?? [];
    if (!write || !keys) return;
    this.unanswered.delete(held);
    this.held = this.held.filter((other) => other !== held);
    this.sendNew(write, keys);
  }

  /** Lets through what one input sets off. Gives the kinds that were sent. */
  async whileOpen(work: () => Promise<unknown>, except: ReadonlySet<string> = new Set()): Promise<string[]> {
    const sent = new Set<string>();
    this.opening = { sent, except };
    await work().finally(() => {
      this.opening = null;
    });
    return [...sent];
  }

  /** Resolves once the server has answered all that this tab has sent. */
  answered(): Promise<unknown> {
    return Promise.all(this.underWay);
  }
}

function standIn({ origin }: PausedWrite): Answer {
  const headers = {
    "content-type": "application/json",
    "access-control-allow-origin": origin ?? "*",
    "access-control-allow-credentials": "true",
  };
  return {
    status: 200,
    headers: Object.entries(headers).map(([name, value]) => ({ name, value })),
    body: btoa("{}"),
  };
}
