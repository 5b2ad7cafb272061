import { type SocketTalk, socketKind } from "@/core/network/writes";
import type { DrivenPage } from "../driver/driver";
import type { WriteRecording } from "./write-recording";

/** Every later page gets the recording in its script. */
const MAX_CHARACTERS = 2 ** 20;
const MAX_SOCKETS = 20;

/** Records what the server says on the real sockets of one page. */
export class SocketLog {
  /** How many messages the page has sent. */
  sends = 0;
  isUsed = false;
  private readonly talks: SocketTalk[] = [];
  private characters = 0;

  constructor(
    page: DrivenPage,
    private readonly recording: WriteRecording,
  ) {
    page.on("socket", (socket) => {
      this.noteUse();
      const talk: SocketTalk = { kind: socketKind(socket.url), failed: false, sends: 0, messages: [] };
      if (this.talks.length < MAX_SOCKETS) this.talks.push(talk);
      let since = performance.now();
      socket.onError(() => {
        talk.failed = talk.sends + talk.messages.length === 0;
      });
      socket.onSent(() => {
        this.sends++;
        talk.sends++;
        since = performance.now();
      });
      socket.onReceived((payload) => {
        const isBinary = typeof payload !== "string";
        const data = isBinary ? payload.toString("base64") : payload;
        this.characters += data.length;
        if (this.characters > MAX_CHARACTERS) return;
        talk.messages.push({ data, isBinary, afterSends: talk.sends, delayMs: performance.now() - since });
      });
    });
  }

  noteUse(): void {
    if (this.isUsed) return;
    this.isUsed = true;
    this.recording.socketVisits++;
    this.recording.sockets = this.talks;
  }

  get count(): number {
    return this.talks.length;
  }
}
