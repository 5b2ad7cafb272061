import {
  endpointOf,
  isHeartbeat,
  isPolledSocket,
  isRecordOfPlay,
  type SocketTalk,
} from "@/core/network/writes";
import type { DrivenPage } from "../driver/driver";
import type { PausedWrite } from "../driver/requests";
import type { Pulse } from "../injected/api";
import { SocketLog } from "./socket-log";
import { type HeldWrite, type Role, WriteGate, type WriteRules } from "./write-gate";

/** The visit, and one second look. */
const MAX_SOCKET_VISITS = 2;

/** A write with no answer, which the game may be waiting for. */
export interface Awaited {
  endpoint: string;
  byInput: boolean;
  isSocket?: boolean;
  /** Unknown for a worker's. */
  framesAgo?: number;
  /** Absent for a socket's message. */
  held?: HeldWrite;
}

export function mayOpenSockets({ recording }: WriteRules): boolean {
  return recording.socketVisits < MAX_SOCKET_VISITS;
}

/** All that one tab can say to its game's server: requests through a gate, and sockets that are real or recorded. */
export class ServerLine {
  readonly gate: WriteGate;
  /** Null where the sockets are real. */
  readonly recordedSockets: SocketTalk[] | null;
  sockets: SocketLog | null = null;
  /** The page's play is simulated from here on, so its real sockets only listen. */
  isMuted = false;
  /** Of a socket that goes by requests, and that was not let through. */
  private cutPoll: string | null = null;

  constructor(rules: WriteRules, role: Role) {
    this.gate = new WriteGate(rules, role);
    this.recordedSockets = role !== "copy" && mayOpenSockets(rules) ? null : rules.recording.sockets;
  }

  /** The page talks to its server over a real socket, so it cannot be loaded again unheard. */
  get isLive(): boolean {
    return this.sockets?.isUsed ?? false;
  }

  watch(page: DrivenPage): void {
    if (!this.recordedSockets) this.sockets = new SocketLog(page, this.gate.rules.recording);
    page.on("write", this.take).on("close", () => this.gate.rules.gates.delete(this.gate));
  }

  /** A socket that goes by requests cannot be recorded: each page would need a session of its own. */
  private readonly take = (write: PausedWrite): void => {
    const { gate, sockets } = this;
    if (!isPolledSocket(write.url)) {
      gate.take(write);
      return;
    }
    const isMessage = write.method !== "GET" && !isHeartbeat(write.body);
    const mayBePlay = gate.hadInput && gate.passes !== "all";
    if (
      sockets &&
      !(isMessage && (this.isMuted || (mayBePlay && isRecordOfPlay({ url: "", body: write.body }))))
    ) {
      sockets.noteUse();
      sockets.sends += Number(isMessage);
      write.pass();
      return;
    }
    this.cutPoll = endpointOf(write.url);
    gate.withhold(write, sockets !== null);
  };

  /** The page knows which answers its code waits for, and the gate knows which of them we withheld. */
  awaited({ awaited, openWrites }: Pulse): Awaited | null {
    const { held } = this.gate;
    const heldAt = (endpoint: string): HeldWrite[] => held.filter((write) => write.endpoint === endpoint);
    if (awaited?.endpoint.startsWith("ws")) return { ...awaited, isSocket: true };
    // A game that has played without its socket does not wait for it.
    if (this.cutPoll && (this.isLive ? this.isMuted : !this.gate.rules.isPlayProved))
      return { endpoint: this.cutPoll, byInput: this.isLive, isSocket: true };
    const known = awaited && heldAt(awaited.endpoint).at(-1);
    if (known) return { ...awaited, held: known };
    const unseen = held.find(
      ({ endpoint, isAnswered }) =>
        !isAnswered &&
        heldAt(endpoint).length === 1 &&
        !openWrites.some((open) => open.endpoint === endpoint),
    );
    return unseen ? { endpoint: unseen.endpoint, byInput: false, held: unseen } : null;
  }
}
