import type { OpenList, RecordedInput } from "@/core/template/recording";
import type { Platform } from "@/server/platform/platform";

/** The web process says this often that the person is still there. */
export const PRESENCE_MS = 2000;

export type RecordingNews =
  | { type: "started" }
  | { type: "template"; source: string; list?: OpenList }
  | { type: "ended"; error?: string };

/** What each end hears. */
interface Heard {
  worker:
    | { type: "present" }
    | { type: "finish" }
    | { type: "left" }
    | { type: "input"; input: RecordedInput };
  web: RecordingNews;
}

interface Line<Message> {
  /** Messages arrive in the order they were sent. Never rejects. */
  send(message: Message): Promise<void>;
  close(): void;
}

/**
 * One end of the line between a person's socket and the worker that has their browser. Messages are
 * sealed, since an input may be a password and a database may log its statements.
 */
export function openLine<End extends keyof Heard>(
  { bus, vault, log }: Platform,
  recordingId: string,
  end: End,
  hear: (message: Heard[End]) => void,
): Line<Heard[Exclude<keyof Heard, End>]> {
  const fail = (err: unknown): void => log.error({ err, recordingId }, "A recording's message was lost");
  const other = `${recordingId} ${end === "web" ? "worker" : "web"}`;
  let sending = Promise.resolve();
  return {
    send(message) {
      sending = sending.then(() => bus.messages.send(other, vault.seal(JSON.stringify(message)))).catch(fail);
      return sending;
    },
    close: bus.messages.listen(`${recordingId} ${end}`, (sealed) => {
      try {
        hear(JSON.parse(vault.open(sealed)));
      } catch (err) {
        fail(err);
      }
    }),
  };
}
