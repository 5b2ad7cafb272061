import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ReplayResult } from "@/core/evidence/report";
import { HOST_PROFILE } from "@/core/hosts/profile";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { BrowserSession } from "./browser-session";
import { EXIT, messageOf, UsageError } from "./exit-status";
import { interruptible } from "./interrupt";
import { openTarget } from "./open-target";
import { requireWritable, withStagingFolder } from "./saved-run/output-folder";
import { holdsRun, readRun, type SavedRun } from "./saved-run/read-run";
import { readVariables, type VariableFlags } from "./templates";
import { paint } from "./terminal/paint";
import { jsonLine, plainLine } from "./terminal/plain-text";
import { ProgressDisplay } from "./terminal/progress-display";

export interface ReplayFlags extends VariableFlags {
  json?: boolean;
  target?: string;
  out?: string;
  offline?: boolean;
}

const STATUS = { same: EXIT.ok, different: EXIT.failed, unknown: EXIT.inconclusive } as const;

/** `playproof replay`. Resolves to the exit status. */
export function replay(dir: string, flags: ReplayFlags): Promise<number> {
  return interruptible(async (signal) => {
    const saved = await readRun(dir);
    const out = flags.out ?? join(dir, "replay");
    await requireWritable(out, "--out");
    if (holdsRun(out)) throw new UsageError(`--out: ${out} holds a saved run. Name another folder.`);

    const result = await withStagingFolder(async (staged) => {
      const played = await playAgain(saved, flags, staged, signal);
      signal.throwIfAborted();
      await cp(staged, out, { recursive: true });
      return played;
    });
    process.stdout.write(flags.json ? jsonLine(result) : describe(result, out));
    return STATUS[result.outcome];
  });
}

async function playAgain(
  saved: SavedRun,
  flags: ReplayFlags,
  staged: string,
  signal: AbortSignal,
): Promise<ReplayResult> {
  const { readEvidence } = await import("@/server/agent/saved-run");
  const evidence = await readEvidence(folderEvidence(saved.dir));
  const variables = readVariables(evidence?.template?.source, flags);
  const host = HOST_PROFILE.safeParse(evidence?.circumstances?.host).data;
  const target = await openTarget(flags.target ?? saved.manifest?.location ?? saved.target, { host }).catch(
    (error) => {
      throw flags.target
        ? error
        : new UsageError(`${messageOf(error)}\nIf the game has moved, add --target.`);
    },
  );
  const progress = new ProgressDisplay().start(`Replaying on ${target.name}`);
  const session = new BrowserSession(flags.offline ?? saved.manifest?.offline);
  try {
    return await session.use(async (host) => {
      const { replayRun } = await import("@/server/agent/replay-run");
      return replayRun({
        ...host,
        url: target.url,
        saved: folderEvidence(saved.dir),
        files: folderEvidence(staged),
        variables,
        signal,
        onEvent: (event) => {
          if (event.type === "progress") progress.update(event.progress);
        },
      });
    });
  } catch (error) {
    const summary = `The replay could not be made. ${messageOf(error).slice(0, 1000)}`;
    return { outcome: "unknown", summary, original: null, replayed: null, clip: null };
  } finally {
    progress.end();
    await Promise.all([session.close(), target.close()]);
  }
}

function describe({ outcome, summary, original, replayed, clip }: ReplayResult, out: string): string {
  const pictures = Object.entries({ Original: original, Replayed: replayed, Clip: clip }).flatMap(
    ([name, path]) => (path ? [`  ${paint("dim", name.padEnd(9))} ${plainLine(resolve(out, path))}\n`] : []),
  );
  return `\n${paint("bold", outcome.toUpperCase())}  ${plainLine(summary)}\n${pictures.join("")}`;
}
