import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Gate } from "@/core/gate/gate";
import { parseTargetUrl } from "@/core/network/target-url";
import { isGenericBuildName } from "@/core/text/names";
import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from "@/core/workspace/limits";
import { messageOf, UsageError } from "../../exit-status";
import { openTarget } from "../../open-target";
import { type CheckFlags, flagName } from "../flags";
import { readGate } from "../read-gate";
import { zipFolder } from "./zip-folder";

export interface Zipped {
  name: string;
  zip: string;
}

export type RemoteTarget = { gate: Gate | undefined } & (
  | { name: string; url: string }
  | (Zipped & { game: string; isNamed: boolean; previous?: Zipped })
);

/** The server chooses seeds and baselines, and heals by the workspace's policy. */
const LOCAL_ONLY = ["seed", "baseline", "offline", "heal", "healPolicy"] as const;

export function serverOf(flags: CheckFlags): { origin: string; key: string } {
  const local = LOCAL_ONLY.find((flag) => flags[flag] !== undefined);
  if (local)
    throw new UsageError(
      `${flagName(local)} is for checks on this machine, and cannot be used with --server.`,
    );
  const key = (flags.key ?? process.env.PLAYPROOF_API_KEY ?? "").trim();
  if (!/^[!-~]+$/.test(key)) {
    throw new UsageError(
      "--server needs an API key. Make one under Settings, and set PLAYPROOF_API_KEY to it.",
    );
  }
  try {
    return { origin: parseTargetUrl(flags.server ?? "").origin, key };
  } catch {
    throw new UsageError("--server must be Playproof's address, such as https://playproof.example.com");
  }
}

/** Tests what was typed, and zips each folder into `scratch`, before the server is asked for anything. */
export async function planRemote(
  names: string[],
  flags: CheckFlags,
  { scratch, note }: { scratch: string; note(text: string): void },
  signal: AbortSignal,
): Promise<RemoteTarget[]> {
  const targets: RemoteTarget[] = [];
  for (const [index, name] of names.entries()) {
    const gate = await readGate(name, flags, note);
    if (!existsSync(name)) {
      targets.push({ name, gate, url: (await openTarget(name)).url });
      if (flags.previous)
        throw new UsageError(`--previous is for a folder or a zip, and ${name} is an address.`);
      continue;
    }
    const previous = flags.previous
      ? await zipped(flags.previous, join(scratch, "previous.zip"), signal)
      : undefined;
    const build = await zipped(name, join(scratch, `${index}.zip`), signal);
    targets.push({
      ...build,
      gate,
      game: flags.game ?? gameNameOf(resolve(name)),
      isNamed: flags.game !== undefined,
      previous,
    });
  }
  if (flags.game && !targets.some((target) => "zip" in target)) {
    throw new UsageError("--game names the game that an upload belongs to. An address is a game of its own.");
  }
  return targets;
}

/** A zip as it is, or a folder zipped to `scratchZip`. */
async function zipped(name: string, scratchZip: string, signal: AbortSignal): Promise<Zipped> {
  const found = statSync(name, { throwIfNoEntry: false });
  if (!found) throw new UsageError(`There is no file or folder at ${name}.`);
  if (!found.isDirectory() && !/\.zip$/i.test(name)) {
    throw new UsageError(`--server takes a URL, a folder or a zip. For ${name}, name its folder.`);
  }
  const zip = found.isDirectory() ? scratchZip : name;
  if (found.isDirectory()) {
    await zipFolder(name, zip, signal).catch((cause) => {
      throw signal.aborted ? cause : new UsageError(messageOf(cause), { cause });
    });
  }
  if (statSync(zip).size > MAX_UPLOAD_BYTES)
    throw new UsageError(`${name} is too large. ${UPLOAD_TOO_LARGE}`);
  return { name, zip };
}

function gameNameOf(path: string): string {
  const name = basename(path).replace(/\.zip$/i, "");
  return isGenericBuildName(name) ? gameNameOf(dirname(path)) : name.slice(0, 80) || "Game";
}
