import { serveBuild } from "@/server/platform/builds/serve-build";
import { samplePath } from "@/server/platform/samples";
import { sampleOf } from "@/server/services/games/targets";
import type { Scope } from "@/server/services/scope";

export interface OpenTarget {
  url: string;
  /** The private addresses that a run of it may reach. */
  allowPrivate: string[];
  close(): Promise<void>;
}

/** Gives a game's target an address. A build opens its own port to its own run, and no other private address. */
export async function openTarget({ platform }: Scope, target: string): Promise<OpenTarget> {
  const sample = sampleOf(target);
  if (!sample)
    return { url: target, allowPrivate: platform.config.allowPrivate, close: async () => undefined };
  const build = await serveBuild(samplePath(sample));
  return { url: build.url, allowPrivate: [new URL(build.url).host], close: () => build.close() };
}
