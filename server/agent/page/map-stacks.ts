import type { PageError } from "@/core/evidence/evidence";
import { isCallSite, keptFrame } from "./stacks/call-sites";
import { scriptName, sourceName } from "./stacks/file-names";
import { SourceMaps, type SourcePlace } from "./stacks/source-maps";
import type { TabHost } from "./tab";

/** The game's own page: past any redirect, and inside the page of a host profile that frames it. */
function gamePageOf({ url, assets, circumstances }: TabHost): URL {
  const pages = assets.resources.filter(({ type, status }) => type === "document" && status === 200);
  const page = circumstances?.host?.frame ? pages.find((other) => other.url !== url) : pages[0];
  return new URL(page?.url ?? url);
}

/** A map does not name a function, but it names the word by which its caller called it. */
function writtenName(built: string | null, caller: SourcePlace | null | undefined): string | null {
  return caller?.callee && caller.callee.built === built?.split(/[. ]/).at(-1)
    ? caller.callee.written
    : built;
}

/** Puts each error's stack in terms of the game's own sources, in place. One that is mapped already stays. */
export async function mapStacks(host: TabHost, errors: PageError[]): Promise<void> {
  const gamePage = gamePageOf(host);
  const maps = new SourceMaps(host, gamePage);
  for (const { stack = [] } of errors) {
    const sites = stack.filter(isCallSite);
    const places: (SourcePlace | null)[] = [];
    for (const site of sites) places.push(await maps.find(site));
    for (const [index, site] of sites.entries()) {
      const place = places[index];
      const frame = {
        file: place ? sourceName(place.source, gamePage) : scriptName(site.file, gamePage),
        line: place?.line ?? site.line,
        function: writtenName(site.function, places[index + 1]),
      };
      stack[index] = keptFrame(frame, (text) => host.keeper.mask(text));
    }
  }
}

/** The errors of every health log in the evidence, whichever part of it keeps one. */
export function errorsIn(part: unknown): PageError[] {
  if (typeof part !== "object" || part === null || Array.isArray(part)) return [];
  return Object.entries(part).flatMap(([name, value]) =>
    name === "health" ? (value?.errors ?? []) : errorsIn(value),
  );
}
