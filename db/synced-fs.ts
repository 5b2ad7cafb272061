import { fsyncSync } from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type Options = Parameters<NodeFS["init"]>[1];

/** The parts of Emscripten's runtime that are used here. PGlite publishes no types for them. */
interface Runtime {
  FS: { isDir(mode: number): boolean };
  NODEFS: {
    tryFSOperation(work: () => void): void;
    stream_ops: { fsync?(stream: { nfd: number; node: { mode: number } }): number };
  };
}

/** PGlite's file system for Node.js answers `fsync` without doing it. This one passes it on. */
export class SyncedFs extends NodeFS {
  override async init(pg: PGlite, options: Options): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(pg, options);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

function addFsync(runtime: unknown): void {
  const { FS, NODEFS } = runtime as Runtime;
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    // Windows has no call for a folder.
    if (process.platform !== "win32" || !FS.isDir(node.mode)) NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}
