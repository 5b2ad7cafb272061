import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ReplayResult } from "@/core/evidence/report";
import { HOST_PROFILE } from "@/core/hosts/profile";
import { BUILD_FILE } from "@/core/reporting/download";
import { mayHaveDisplay, NO_DISPLAY } from "@/server/platform/browser/display";
import { samplePath } from "@/server/platform/samples";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { isUpload, sampleOf } from "@/server/services/games/targets";
import { BrowserSession } from "./browser-session";
import { requireInstalled } from "./check/browsers";
import { EXIT, messageOf, UsageError } from "./exit-status";
import { interruptible } from "./interrupt";
import { openTarget } from "./open-target";
import { withSavedRun } from "./saved-run/open-run";
import { requireWritable, withStagingFolder } from "./saved-run/output-folder";
import { holdsRun, type SavedRun } from "./saved-run/read-run";
import { readVariables, type VariableFlags } from "./templates";
import { paint } from "./terminal/paint";
import { jsonLine, plainLine } from "./terminal/plain-text";
import { ProgressDisplay } from "./terminal/progress-display";

export interface ReplayFlags extends VariableFlags {
  json?: boolean;
  target?: string;
  out?: string;
  offline?: boolean;
  headed?: boolean;
}

const STATUS = { same: EXIT.ok, different: EXIT.failed, unknown: EXIT.inconclusive } as const;

/** `playproof replay`. Resolves to the exit status. */
export async function replay(path: string, flags: ReplayFlags): Promise<number> {
  if (flags.headed && !mayHaveDisplay()) throw new UsageError(NO_DISPLAY);
  return interruptible((signal) =>
    withSavedRun(path, async (saved, replayFolder) => {
      const out = flags.out ?? replayFolder;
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
    }),
  );
}

/** A run from the app names a bundled or an uploaded game in the app's own way. */
function savedTarget({ dir, manifest, target }: SavedRun): string {
  if (manifest) return manifest.location;
  if (existsSync(join(dir, BUILD_FILE))) return join(dir, BUILD_FILE);
  if (isUpload(target))
    throw new UsageError(
      "This run was of an uploaded build, which the server no longer had. Name yours with --target.",
    );
  const sample = sampleOf(target);
  return sample ? samplePath(sample) : target;
}

async function playAgain(
  saved: SavedRun,
  flags: ReplayFlags,
  staged: string,
  signal: AbortSignal,
): Promise<ReplayResult> {
  const { readEvidence } = await import("@/server/agent/saved-run");
  const evidence = await readEvidence(folderEvidence(saved.dir));
  if (evidence?.browser) requireInstalled(evidence.browser);
  const variables = readVariables(evidence?.template?.source, flags);
  const host = HOST_PROFILE.safeParse(evidence?.circumstances?.host).data;
  const target = await openTarget(flags.target ?? savedTarget(saved), { host }).catch((error) => {
    throw flags.target ? error : new UsageError(`${messageOf(error)}\nIf the game has moved, add --target.`);
  });
  const progress = new ProgressDisplay().start(`Replaying on ${target.name}`);
  const session = new BrowserSession(flags.offline ?? saved.manifest?.offline, flags.headed);
  try {
    return await session.use(async (host) => {
      const { replayRun } = await import("@/server/agent/replay-run");
      return replayRun({
        ...host,
        url: target.url,
        saved: folderEvidence(saved.dir),
        files: folderEvidence(staged),
        variables,
        paced: flags.headed,
        signal,
        onEvent: (event) => {
          if (event.type === "progress") progress.update(event.progress);
        },
      });
    }, evidence?.browser);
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
