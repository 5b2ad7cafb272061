import type { Socket } from "socket.io";
import { z } from "zod";
import { keyName } from "@/core/input/key-names";
import type { RecordedInput } from "@/core/template/recording";
import type { Platform } from "@/server/platform/platform";
import { openLine, PRESENCE_MS, type RecordingNews } from "@/server/services/recordings/recording-line";
import { startRecording } from "@/server/services/recordings/start-recording";
import { isRefusal, Refusal } from "@/server/services/refusal";
import type { Scope } from "@/server/services/scope";
import { id } from "./inputs/common";
import { sessionScope } from "./request";

const MAX_INPUTS_A_BEAT = 100;
/** How long a worker has to take the inputs that are waiting, once the person has finished. */
const FINISH_MS = 20_000;

const recordRequest = z.object({ workspace: z.string(), gameId: id });
const share = z.number().min(0).max(1);
const recordedInput = z.discriminatedUnion("type", [
  z.object({ type: z.literal("click"), x: share, y: share }),
  z.object({ type: z.literal("text"), text: z.string().min(1).max(500) }),
  z.object({
    type: z.literal("key"),
    key: z
      .string()
      .max(20)
      .refine((key) => keyName(key) !== null),
  }),
  z.object({ type: z.literal("scroll"), pixels: z.int().min(-5000).max(5000) }),
  z.object({ type: z.literal("choose"), index: z.int().min(0) }),
]);

export interface RecordingClientEvents {
  /** Starts a recording, which this socket alone can see and drive, and which ends when it closes. One a socket. */
  record(request: z.input<typeof recordRequest>): void;
  /** A click's point is in shares of the picture's width and height. */
  input(input: RecordedInput): void;
  finish(): void;
}

export interface RecordingServerEvents {
  recording(news: RecordingNews | { type: "refused"; error: string }): void;
  recordingPicture(jpeg: Uint8Array): void;
}

type RecordingSocket = Socket<RecordingClientEvents, RecordingServerEvents>;

export function acceptRecording(platform: Platform, socket: RecordingSocket): void {
  socket.once("record", async (request) => {
    try {
      const { data } = recordRequest.safeParse(request);
      if (!data) throw new Refusal("BAD_REQUEST", "Name a workspace and a game to record.");
      const admit = (): Promise<Scope> =>
        sessionScope(platform, socket.handshake.headers.cookie, data.workspace, "templates:write");
      const scope = await admit();
      const recordingId = await startRecording(scope, data.gameId);
      if (socket.connected) relay(scope, socket, recordingId, admit);
    } catch (err) {
      if (!isRefusal(err)) platform.log.error({ err }, "A recording could not be started");
      const error = isRefusal(err) ? err.message : "Something went wrong on the server.";
      socket.emit("recording", { type: "ended", error });
    }
  });
}

function relay(
  { platform, actor }: Scope,
  socket: RecordingSocket,
  recordingId: string,
  admit: () => Promise<unknown>,
): void {
  let state: "waiting" | "playing" | "ended" = "waiting";
  let inputs = 0;
  let finishing: NodeJS.Timeout | undefined;

  const line = openLine(platform, recordingId, "web", (news) => {
    if (news.type === "ended") return end(news.error);
    if (news.type === "started") {
      // The queue has given a dead worker's job to another, which would begin again with no steps.
      if (state === "playing") return end("The recording stopped. Its worker was lost.");
      state = "playing";
      void line.send({ type: "present" });
    }
    socket.emit("recording", news);
  });
  const beat = setInterval(() => {
    inputs = 0;
    void line.send({ type: "present" });
  }, PRESENCE_MS);
  const stopPictures = platform.bus.onPicture(
    (shown, jpeg) => shown === recordingId && socket.volatile.emit("recordingPicture", jpeg),
    (offered) => offered === recordingId,
  );
  const checkAccess = (): void =>
    void admit().catch(() => end("The recording stopped. Your access has changed."));
  const stopAccess = platform.bus.onAccessChange((userId) => userId === actor?.userId && checkAccess());
  // It may have changed while the job was being queued.
  checkAccess();

  function end(error?: string): void {
    if (state === "ended") return;
    state = "ended";
    clearInterval(beat);
    clearTimeout(finishing);
    for (const stop of [line.close, stopPictures, stopAccess]) stop();
    void line.send({ type: "left" });
    socket.emit("recording", { type: "ended", error });
  }

  socket.on("input", (given) => {
    if (state === "ended") return;
    if (++inputs > MAX_INPUTS_A_BEAT) return end("The recording stopped. Inputs came too fast.");
    const { data: input } = recordedInput.safeParse(given);
    if (input) void line.send({ type: "input", input });
    else
      socket.emit("recording", {
        type: "refused",
        error: "That input cannot be recorded: it is an unknown key, or over 500 characters.",
      });
  });
  socket.once("finish", () => {
    if (state !== "playing") return end();
    void line.send({ type: "finish" });
    finishing = setTimeout(
      () => end("The worker did not answer, so the last steps may be missing."),
      FINISH_MS,
    );
  });
  socket.on("disconnect", () => end());
}
