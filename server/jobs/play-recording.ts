import { setTimeout as sleep } from "node:timers/promises";
import type { RecordedInput } from "@/core/template/recording";
import { writeTemplate } from "@/core/template/write";
import { recordRoute } from "@/server/agent/record-route";
import { findGame } from "@/server/services/games/find-games";
import { openLine, PRESENCE_MS } from "@/server/services/recordings/recording-line";
import { inScope } from "@/server/services/scope";
import { type JobContext, withStage } from "./stage";
import { visitOf } from "./visit";

/** A web process that dies cannot say that its person left. */
const ABSENT_MS = 5 * PRESENCE_MS;
const MAX_WAITING = 200;
const MAX_TEXT = 1000;

/** Lends a browser to a person until they finish or leave. It is not tried again: their place in the game is lost. */
export async function playRecording(job: JobContext, recordingId: string, gameId: string): Promise<void> {
  const { platform } = job;
  const stop = new AbortController();
  const signal = AbortSignal.any([job.signal, stop.signal]);
  const absence = setTimeout(() => stop.abort(new Error("Nobody was watching it.")), ABSENT_MS);
  const waiting: RecordedInput[] = [];
  let isPresent = false;
  let isFinished = false;
  const line = openLine(platform, recordingId, "worker", (message) => {
    isPresent = true;
    absence.refresh();
    if (message.type === "finish") isFinished = true;
    else if (message.type === "left") stop.abort();
    else if (message.type === "input") enqueue(waiting, message.input);
    if (waiting.length > MAX_WAITING)
      stop.abort(new Error("Inputs came faster than the game could take them."));
  });

  let error: string | undefined;
  try {
    await line.send({ type: "started" });
    // They may have left while the job waited.
    while (!isPresent) await sleep(50, undefined, { signal });
    const game = await inScope(job, (tx) => findGame(tx, gameId));
    const visit = await visitOf(job, { ...game, gameId });
    await withStage({ ...job, signal }, { ...game, host: null }, (stage) =>
      recordRoute({
        ...stage,
        visit,
        signal,
        device: game.devices[0],
        files: { write: async () => undefined },
        nextInput: () => waiting.shift(),
        isOver: () => isFinished,
        onTemplate: (template, list) =>
          void line.send({ type: "template", source: writeTemplate(template), list }),
        onEvent: (event) => {
          if (event.type === "picture") platform.bus.showPicture(recordingId, event.jpeg);
        },
      }),
    );
  } catch (err) {
    if (!signal.aborted) platform.log.warn({ err, recordingId }, "A recording failed");
    const cause: unknown = signal.aborted ? signal.reason : err;
    error = `The recording stopped. ${cause instanceof Error ? cause.message.slice(0, 400) : ""}`;
  } finally {
    clearTimeout(absence);
    line.close();
  }
  await line.send({ type: "ended", error });
}

/** Each input costs two snapshots, so letters and scrolls that are still waiting are made together. */
function enqueue(waiting: RecordedInput[], input: RecordedInput): void {
  const last = waiting.at(-1);
  if (last?.type === "text" && input.type === "text" && last.text.length < MAX_TEXT) last.text += input.text;
  else if (last?.type === "scroll" && input.type === "scroll") last.pixels += input.pixels;
  else waiting.push(input);
}
