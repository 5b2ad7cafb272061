import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import type { ProgressEvent } from "@/core/evidence/progress";
import { openSocket } from "../api/open-socket";
import { type Run, useTRPC } from "../api/trpc";
import { usePicture } from "../api/use-picture";
import { useWorkspace } from "../api/use-workspace";
import { isActive } from "../ui/status";
import { mergeEvents, unbrokenSeq } from "./progress-state";

// The socket brings news at once. Polling is for networks that let no socket through.
const POLL_MS = 5000;

interface LiveRun {
  run: Run;
  events: ProgressEvent[];
  pictureUrl: string | undefined;
  /** The server cannot be reached, so what is shown may be old. */
  outOfTouch: boolean;
}

const isLive = (run: Run | undefined): boolean => isActive(run) || isActive(run?.replay);
const awaitsGrid = (run: Run | undefined): boolean =>
  run?.grid.some((cell) => typeof cell.run === "object" && isActive(cell.run)) ?? false;

/** A run, kept up to date for as long as it or its replay is under way. */
export function useLiveRun(initialRun: Run): LiveRun {
  const workspace = useWorkspace();
  const runId = initialRun.id;
  const query = useQuery(
    useTRPC().runs.get.queryOptions(
      { workspace, runId },
      {
        initialData: initialRun,
        refetchInterval: ({ state }) =>
          (isLive(state.data) || awaitsGrid(state.data) || Boolean(state.data?.trace?.isSearching)) &&
          POLL_MS,
      },
    ),
  );
  const { data: run, refetch } = query;
  const [streamed, setStreamed] = useState<ProgressEvent[]>([]);
  const [pictureUrl, showPicture] = usePicture();
  const events = mergeEvents(run.events, streamed);
  const afterSeq = useEffectEvent(() => unbrokenSeq(events));
  const live = isLive(run);

  useEffect(() => {
    if (!live) return;
    const socket = openSocket();
    const add = (more: ProgressEvent[]): void => setStreamed((known) => mergeEvents(known, more));
    const reread = oneAtATime(refetch);
    socket.on("connect", () =>
      socket.emit("watch", { workspace, runId, afterSeq: afterSeq(), pictures: true }, (reply) => {
        if (reply.ok) add(reply.events);
        reread();
      }),
    );
    socket.on("progress", (event) => add([event]));
    socket.on("changed", reread);
    socket.on("picture", (_runId, jpeg) => showPicture(jpeg));
    return () => {
      socket.close();
      showPicture();
    };
  }, [live, workspace, runId, refetch, showPicture]);

  return { run, events, pictureUrl, outOfTouch: live && (query.isRefetchError || query.isPaused) };
}

/** Calls made while `task` is under way lead to one more call after it, not to a pile of them. */
function oneAtATime(task: () => Promise<unknown>): () => void {
  let wanted = false;
  let busy = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await task();
    }
    busy = false;
  };
}
