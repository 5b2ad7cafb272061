import type { MessageRelay } from "./message-relay";

const TOPIC = "pictures";
const OFFER_EVERY_MS = 2000;
const WANTED_FOR_MS = 5000;
const SEND_EVERY_MS = 400;
/** Of a run that has gone quiet, nothing is remembered for longer than this. */
const FORGET_MS = 60_000;

type Message = { runId: string } & ({ type: "offer" | "want" } | { type: "picture"; base64: string });

export interface Viewer {
  isWatching(runId: string): boolean;
  show(runId: string, jpeg: Uint8Array): void;
}

/**
 * Carries live pictures between processes. Most runs have no watcher, so a worker only offers
 * them, and sends them for a few seconds after another process says that it wants them.
 */
export function relayPictures(messages: MessageRelay, viewers: ReadonlySet<Viewer>): Viewer["show"] {
  const playing = new Map<string, { offeredAt: number; wantedAt: number; sentAt: number }>();
  // A lost picture is not worth an error.
  const send = (message: Message): void =>
    void messages.send(TOPIC, JSON.stringify(message)).catch(() => undefined);

  messages.listen(TOPIC, (text) => {
    const message: Message = JSON.parse(text);
    const { runId } = message;
    const own = playing.get(runId);
    if (own) {
      if (message.type === "want") own.wantedAt = Date.now();
    } else if (message.type === "offer") {
      if ([...viewers].some((viewer) => viewer.isWatching(runId))) send({ type: "want", runId });
    } else if (message.type === "picture") {
      const jpeg = Buffer.from(message.base64, "base64");
      for (const viewer of viewers) viewer.show(runId, jpeg);
    }
  });

  setInterval(() => {
    for (const [runId, { offeredAt }] of playing)
      if (Date.now() - offeredAt > FORGET_MS) playing.delete(runId);
  }, FORGET_MS).unref();

  return (runId, jpeg) => {
    const now = Date.now();
    const run = playing.get(runId) ?? { offeredAt: 0, wantedAt: 0, sentAt: 0 };
    playing.set(runId, run);
    if (now - run.offeredAt >= OFFER_EVERY_MS) {
      run.offeredAt = now;
      send({ type: "offer", runId });
    }
    if (now - run.wantedAt > WANTED_FOR_MS || now - run.sentAt < SEND_EVERY_MS) return;
    run.sentAt = now;
    send({ type: "picture", runId, base64: Buffer.from(jpeg).toString("base64") });
  };
}
