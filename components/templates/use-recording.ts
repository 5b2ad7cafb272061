import { useEffect, useRef, useState } from "react";
import type { OpenList, RecordedInput } from "@/core/template/recording";
import { type LiveSocket, openSocket } from "../api/open-socket";
import { usePicture } from "../api/use-picture";
import { useWorkspace } from "../api/use-workspace";

interface State {
  phase: "idle" | "waiting" | "playing" | "finishing" | "ended";
  source?: string;
  list?: OpenList;
  error?: string;
}

interface Recording extends State {
  pictureUrl: string | undefined;
  start(): void;
  send(input: RecordedInput): void;
  finish(): void;
}

/** A recording lasts as long as its socket, and so ends when the page is left. */
export function useRecording(gameId: string): Recording {
  const workspace = useWorkspace();
  const [state, setState] = useState<State>({ phase: "idle" });
  const [pictureUrl, showPicture] = usePicture();
  const socket = useRef<LiveSocket>(null);
  useEffect(() => () => void socket.current?.off().close(), []);
  const change = (part: Partial<State>): void => setState((known) => ({ ...known, ...part }));

  function end(error?: string): void {
    socket.current?.off().close();
    showPicture();
    change({ phase: "ended", error });
  }

  function start(): void {
    setState({ phase: "waiting" });
    const lost = (): void => end("The recording stopped. The connection to the server was lost.");
    socket.current = openSocket({ reconnection: false })
      .on("connect_error", lost)
      .on("disconnect", lost)
      .on("recordingPicture", showPicture)
      .on("recording", (news) => {
        if (news.type === "started") change({ phase: "playing" });
        else if (news.type === "template") change({ source: news.source, list: news.list, error: undefined });
        else if (news.type === "refused") change({ error: news.error });
        else end(news.error);
      })
      .emit("record", { workspace, gameId });
  }

  return {
    ...state,
    pictureUrl,
    start,
    send: (input) => void socket.current?.emit("input", input),
    finish() {
      change({ phase: "finishing" });
      socket.current?.emit("finish");
    },
  };
}
