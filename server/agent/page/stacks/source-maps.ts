import { FlattenMap, originalPositionFor, type TraceMap } from "@jridgewell/trace-mapping";
import type { TabHost } from "../tab";
import type { CallSite } from "./call-sites";
import { fetchText, MAX_FILE_BYTES, type TextFile } from "./fetch-text";
import { placeInScript } from "./scripts";

const MAX_FILES = 24;
const TIME_LIMIT_MS = 15_000;

/** Where a call is in the game's sources. */
export interface SourcePlace {
  source: string;
  line: number;
  /** The function that is called there, as the build names it and as the source does. */
  callee: { built: string; written: string } | null;
}

/** Reads the scripts and source maps that some stacks need, each once, within one limit of time. */
export class SourceMaps {
  private readonly files = new Map<string, TextFile | null>();
  private readonly maps = new Map<string, TraceMap | null>();
  private readonly signal = AbortSignal.timeout(TIME_LIMIT_MS);

  constructor(
    private readonly host: TabHost,
    private readonly gamePage: URL,
  ) {}

  /** Null if the script has no map, or one that is broken or says nothing of this call. */
  async find(site: CallSite): Promise<SourcePlace | null> {
    const script = site.line === null || this.signal.aborted ? null : await this.read(site.file);
    if (!script) return null;
    const { mapAddress, code, ...position } = placeInScript(script, site);
    try {
      const map = mapAddress && (await this.mapAt(mapAddress, site.file));
      if (!map) return null;
      const { source, line, name } = originalPositionFor(map, position);
      const built = /^(?:new )?([\w$]+)/.exec(code)?.[1];
      return source ? { source, line, callee: built && name ? { built, written: name } : null } : null;
    } catch {
      // A map's mappings are only decoded when they are first used.
      return null;
    }
  }

  private async mapAt(address: string, scriptUrl: string): Promise<TraceMap | null> {
    const isInline = address.startsWith("data:");
    const url = isInline ? scriptUrl : new URL(address, scriptUrl).href;
    // One page may hold several inline scripts, each with its map.
    const key = isInline ? address : url;
    if (!this.maps.has(key)) {
      this.maps.set(key, null);
      const text = isInline ? await (await fetch(address)).text() : (await this.read(url))?.text;
      // The format allows a first line that keeps a map from being run as a script.
      if (text) this.maps.set(key, new FlattenMap(text.replace(/^\)\]\}'.*/, ""), url));
    }
    return this.maps.get(key) ?? null;
  }

  private async read(url: string): Promise<TextFile | null> {
    if (!this.files.has(url) && this.files.size < MAX_FILES) this.files.set(url, await this.obtain(url));
    return this.files.get(url) ?? null;
  }

  private async obtain(url: string): Promise<TextFile | null> {
    const { assets, egress, ownOrigin } = this.host;
    const stored = assets.storedAt(url);
    if (stored)
      return stored.body.length > MAX_FILE_BYTES
        ? null
        : { text: new TextDecoder().decode(stored.body), headers: stored.headers };
    const { origin, protocol } = URL.parse(url) ?? {};
    const isOwn =
      protocol?.startsWith("http") && (origin === this.gamePage.origin || origin === ownOrigin.origin);
    if (!egress || !isOwn) return null;
    const cookies = origin === ownOrigin.origin ? ownOrigin.cookies : [];
    const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
    return fetchText(url, { ...(cookie && { cookie }), ...ownOrigin.headersFor(url) }, egress, this.signal);
  }
}
