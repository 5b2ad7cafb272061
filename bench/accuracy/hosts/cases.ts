import { cp, readFile, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Game } from "@/bench/games/corpus";
import type { CheckFlags } from "@/server/cli/check/flags";

/** A copy of a game, to put a fault in. */
export interface Copy {
  page: string;
  /** The largest script that the page names, and how it names it. */
  script: string;
  source: string;
}

interface HostCase {
  /** Null if the game stays healthy. */
  code: string | null;
  flags: Partial<CheckFlags>;
  spoil?(copy: Copy): Promise<void>;
}

async function edit(file: string, change: (text: string) => string): Promise<void> {
  await writeFile(file, change(await readFile(file, "latin1")), "latin1");
}

/** What throws there keeps the rest of the script from running. */
const beginWith = (code: string) => (copy: Copy) =>
  edit(copy.script, (text) => `${code};\n${text.replace(/^\xef\xbb\xbf/, "")}`);
const askFor = ({ page, source }: Copy, name: string): Promise<void> =>
  edit(page, (html) => html.replaceAll(source, name));

export const HOST_CASES: Record<string, HostCase> = {
  "on-itch": { code: null, flags: { host: "itch" } },
  "on-pages": { code: null, flags: { host: "github-pages" } },
  "second-visit": { code: null, flags: { condition: ["returning"] } },
  "path-case": {
    code: "path-case",
    flags: { host: "itch" },
    spoil: (copy) => askFor(copy, copy.source.replace(/\.js$/, ".JS")),
  },
  "bad-encoding": {
    code: "bad-encoding",
    flags: { host: "github-pages" },
    async spoil(copy) {
      await writeFile(copy.script, gzipSync(await readFile(copy.script)));
      await rename(copy.script, `${copy.script}.gz`);
      await askFor(copy, `${copy.source}.gz`);
    },
  },
  "not-isolated": {
    code: "not-isolated",
    flags: { host: "itch" },
    spoil: beginWith("new SharedArrayBuffer(8)"),
  },
  "mixed-content": {
    code: "mixed-content",
    flags: { host: "github-pages" },
    spoil: beginWith('new WebSocket("ws://scores.invalid/")'),
  },
  "storage-denied": {
    code: "storage-denied",
    flags: { condition: ["no-storage"] },
    spoil: beginWith('localStorage.getItem("best")'),
  },
  "ad-blocked": {
    code: "ad-blocked",
    flags: { condition: ["adblock"] },
    async spoil(copy) {
      await beginWith("PokiSDK.init()")(copy);
      const sdk = '<script src="https://game-cdn.poki.com/scripts/v2/poki-sdk.js"></script>';
      await edit(copy.page, (html) => html.replace(/<script/i, `${sdk}<script`));
    },
  },
  "save-broken": {
    code: "save-broken",
    flags: { condition: ["returning"] },
    spoil: beginWith('JSON.parse(localStorage.getItem("slot")); localStorage.setItem("slot", {})'),
  },
};

/** Null for a game whose page needs files from above its folder, or names no script of its own. */
export async function copyOf({ folder, entry }: Game, into: string): Promise<Copy | null> {
  const [from, html] = [dirname(join(folder, entry)), await readFile(join(folder, entry), "latin1")];
  if (html.includes("../")) return null;
  const sources = [
    ...html.replace(/<!--.*?-->/gs, "").matchAll(/<script[^>]*\ssrc=["']([^"':?]+\.js)["'?]/gi),
  ].map(([, source = ""]) => source);
  const sizes = await Promise.all(
    sources.map((source) =>
      stat(join(from, source)).then(
        ({ size }) => size,
        () => 0,
      ),
    ),
  );
  const source = sources[sizes.indexOf(Math.max(1, ...sizes))];
  if (!source) return null;
  await cp(from, into, { recursive: true });
  return { page: join(into, basename(entry)), script: join(into, source), source };
}
