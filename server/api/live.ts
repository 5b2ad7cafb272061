import type { Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import { z } from "zod";
import type { ProgressEvent } from "@/core/evidence/progress";
import type { Platform } from "@/server/platform/platform";
import { isRefusal } from "@/server/services/refusal";
import { listProgress } from "@/server/services/runs/list-progress";
import { authorise } from "@/server/services/workspaces/authorise";
import { listWorkspaces } from "@/server/services/workspaces/list-workspaces";
import { id } from "./inputs/common";
import { acceptRecording, type RecordingClientEvents, type RecordingServerEvents } from "./live-recording";
import { isOwnOrigin, sessionUser } from "./request";

const watchRequest = z.object({
  workspace: z.string(),
  runId: id.toLowerCase(),
  afterSeq: z.int32().min(0).default(0),
  pictures: z.boolean().default(false),
});

type WatchReply = { ok: true; events: ProgressEvent[] } | { ok: false; error: string };

export interface ClientEvents extends RecordingClientEvents {
  /** Follows a run. The reply has the events after `afterSeq`; one of them may also arrive live. */
  watch(request: z.input<typeof watchRequest>, reply: (result: WatchReply) => void): void;
}

export interface ServerEvents extends RecordingServerEvents {
  progress(event: ProgressEvent): void;
  /** The run's status, records or replay changed: read it again. */
  changed(runId: string): void;
  /** The live picture as JPEG, for watchers who asked for it. Dropped when a client is behind. */
  picture(runId: string, jpeg: Uint8Array): void;
}

type LiveSocket = Socket<
  ClientEvents,
  ServerEvents,
  Record<string, never>,
  { userId: string; workspaces: Set<string> }
>;

const eventRoom = (runId: string): string => `run:${runId}`;
const pictureRoom = (runId: string): string => `pictures:${runId}`;

/** Streams runs over Socket.io. The returned function disconnects everyone and closes `server`. */
export function attachLive(server: HttpServer, platform: Platform): () => Promise<void> {
  const io = new Server<ClientEvents, ServerEvents, Record<string, never>, LiveSocket["data"]>(server, {
    serveClient: false,
    maxHttpBufferSize: 10_000,
    // A browser sends no Origin when it polls its own server.
    allowRequest: ({ headers }, decide) =>
      decide(null, isOwnOrigin(platform.config, headers.origin ?? headers.referer, headers.host)),
  });

  io.use(async (socket, next) => {
    const user = await sessionUser(platform, socket.handshake.headers.cookie).catch(() => null);
    if (!user) return next(new Error("Sign in first."));
    socket.data = { userId: user.id, workspaces: new Set() };
    next();
  });
  io.on("connection", (socket) => {
    acceptRecording(platform, socket);
    socket.on("watch", async (request, reply) => {
      if (typeof reply === "function") reply(await watch(platform, socket, request));
    });
  });

  const stopAccess = platform.bus.onAccessChange((userId) => {
    for (const socket of io.sockets.sockets.values()) {
      if (socket.data.userId === userId) void stillAllowed(platform, socket);
    }
  });
  const stopSignals = platform.bus.onSignal((signal) => {
    const room = io.to(eventRoom(signal.runId));
    if (signal.type === "progress") room.emit("progress", signal.event);
    else room.emit("changed", signal.runId);
  });
  const stopPictures = platform.bus.onPicture(
    (runId, jpeg) => io.to(pictureRoom(runId)).volatile.emit("picture", runId, jpeg),
    (runId) => io.sockets.adapter.rooms.has(pictureRoom(runId)),
  );

  return () => {
    stopAccess();
    stopSignals();
    stopPictures();
    return io.close();
  };
}

function reachOf(workspaceId: string, projectIds?: string[] | null): string {
  return `${workspaceId} ${projectIds ?? "all"}`;
}

/** Disconnects a socket whose session has ended, or whose user has left a workspace that it watches or has other projects there. */
async function stillAllowed(platform: Platform, socket: LiveSocket): Promise<boolean> {
  try {
    const user = await sessionUser(platform, socket.handshake.headers.cookie);
    const joined =
      user && (await listWorkspaces(platform, user.id)).map(({ id, projectIds }) => reachOf(id, projectIds));
    if (joined && [...socket.data.workspaces].every((watched) => joined.includes(watched))) return true;
  } catch (err) {
    platform.log.error({ err }, "A socket's access could not be checked");
  }
  socket.disconnect(true);
  return false;
}

async function watch(platform: Platform, socket: LiveSocket, request: unknown): Promise<WatchReply> {
  const parsed = watchRequest.safeParse(request);
  if (!parsed.success) return { ok: false, error: "Name a workspace and a run to watch." };
  const { workspace, runId, afterSeq, pictures } = parsed.data;
  try {
    const scope = await authorise(platform, socket.data.userId, workspace);
    const missed = await listProgress(scope, runId, afterSeq);
    socket.data.workspaces.add(reachOf(scope.workspaceId, scope.actor?.projectIds));
    // Access may have ended since the handshake, or just now, before the workspace was noted.
    if (!(await stillAllowed(platform, socket))) return { ok: false, error: "Sign in first." };
    await socket.join(pictures ? [eventRoom(runId), pictureRoom(runId)] : eventRoom(runId));
    // The first read proved the right to the run. This one closes the gap before the join.
    const meanwhile = await listProgress(scope, runId, missed.at(-1)?.seq ?? afterSeq);
    return { ok: true, events: [...missed, ...meanwhile] };
  } catch (err) {
    if (isRefusal(err)) return { ok: false, error: err.message };
    platform.log.error({ err, runId }, "A run could not be watched");
    return { ok: false, error: "Something went wrong on the server." };
  }
}
