import { existsSync } from "node:fs";
import { readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { parseTargetUrl } from "@/core/network/target-url";
import { isHtmlName } from "@/server/platform/builds/find-entry";
import { type ServedBuild, type ServeOptions, serveBuild } from "@/server/platform/builds/serve-build";
import { messageOf, UsageError } from "./exit-status";

export interface OpenTarget extends Pick<ServedBuild, "facts" | "previous"> {
  /** As the user typed it. */
  name: string;
  /** The full address or the absolute path, which opens it again from any folder. */
  location: string;
  url: string;
  close(): Promise<void>;
}

/** `game.zip` is a valid host name, but nobody means it as one. */
const LOOKS_LIKE_A_PATH = /^([.~/\\]|[a-z]:[\\/]|[^/.:]+(\/|$)|[^/]*\.(zip|html?)$)/i;
const PARENT_REFERENCE = /\b(?:src|href)\s*=\s*["']?(?:\.\/)?((?:\.\.\/){1,3})([^"'\s>?#]+\.\w+)/gi;

/** Turns what was typed into an address, serving it first if it is a local build. */
export async function openTarget(
  name: string,
  options: Pick<ServeOptions, "host" | "previous"> = {},
): Promise<OpenTarget> {
  try {
    if (existsSync(name)) {
      const root = isHtmlName(name) ? await folderWithPageFiles(name) : undefined;
      return { name, location: resolve(name), ...(await serveBuild(name, { ...options, root })) };
    }
    if (LOOKS_LIKE_A_PATH.test(name) && !/^localhost(\/|$)/i.test(name)) {
      throw new Error(`There is no file or folder at ${name}. A web address starts with https://`);
    }
    const { href } = parseUrl(name);
    return { name, location: href, url: href, close: async () => undefined };
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}

function parseUrl(name: string): URL {
  try {
    return parseTargetUrl(name);
  } catch (cause) {
    const shown = name.replace(/\/\/[^/]*@/, "//").slice(0, 200);
    const advice = /^file:/i.test(name) ? " For a local build, give its path." : "";
    throw new Error(`"${shown}" cannot be checked. ${messageOf(cause)}${advice}`, { cause });
  }
}

/** A page that loads `../engine.js` works when opened by hand, so the folder above is served too. */
async function folderWithPageFiles(page: string): Promise<string | undefined> {
  const folder = dirname(await realpath(page));
  const html = await readFile(page, "latin1").catch(() => "");
  return [...html.matchAll(PARENT_REFERENCE)]
    .filter(([, up = "", file = ""]) => !isHtmlName(file) && existsSync(resolve(folder, up, file)))
    .map(([, up = ""]) => resolve(folder, up))
    .filter((above) => above !== homedir() && above !== dirname(homedir()) && above !== dirname(above))
    .sort((a, b) => a.length - b.length)[0];
}
