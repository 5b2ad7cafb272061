import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from "@/core/limits";
import { parseTargetUrl } from "@/core/target-url";
import { messageOf, UsageError } from "../../exit-status";
import { openTarget } from "../../open-target";
import type { CheckFlags } from "../flags";
import { zipFolder } from "./zip-folder";

export type RemoteTarget = { name: string } & ({ url: string } | { zip: string; game: string });

/** The server chooses seeds and baselines, and keeps the evidence. */
const LOCAL_ONLY = [
  "out",
  "seed",
  "baseline",
  "offline",
  "template",
  "heal",
  "healPolicy",
  "previous",
  "var",
  "secret",
] as const;
/** Names that every project's build has, and so tell no two games apart. */
const GENERIC = /^(dist|builds?|out(put)?|www|public|web(gl)?|html5?|exports?|release|game|bin|site|docs)$/i;

export function serverOf(flags: CheckFlags): { origin: string; key: string } {
  const local = LOCAL_ONLY.find((flag) => flags[flag] !== undefined);
  if (local)
    throw new UsageError(
      `--${local.replace(/[A-Z]/g, "-$&").toLowerCase()} is for checks on this machine, and cannot be used with --server.`,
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
  scratch: string,
  signal: AbortSignal,
): Promise<RemoteTarget[]> {
  const targets: RemoteTarget[] = [];
  for (const [index, name] of names.entries()) {
    const found = statSync(name, { throwIfNoEntry: false });
    if (!found) {
      targets.push({ name, url: (await openTarget(name)).url });
      continue;
    }
    if (!found.isDirectory() && !/\.zip$/i.test(name)) {
      throw new UsageError(`--server takes a URL, a folder or a zip. For ${name}, name its folder.`);
    }
    const zip = found.isDirectory() ? join(scratch, `${index}.zip`) : name;
    if (found.isDirectory()) {
      await zipFolder(name, zip, signal).catch((cause) => {
        throw signal.aborted ? cause : new UsageError(messageOf(cause), { cause });
      });
    }
    if (statSync(zip).size > MAX_UPLOAD_BYTES)
      throw new UsageError(`${name} is too large. ${UPLOAD_TOO_LARGE}`);
    targets.push({ name, zip, game: flags.game ?? gameNameOf(resolve(name)) });
  }
  if (flags.game && !targets.some((target) => "zip" in target)) {
    throw new UsageError("--game names the game that an upload belongs to. An address is a game of its own.");
  }
  return targets;
}

function gameNameOf(path: string): string {
  const name = basename(path).replace(/\.zip$/i, "");
  return GENERIC.test(name) ? gameNameOf(dirname(path)) : name.slice(0, 80) || "Game";
}
