import type { Run } from "@/db/schema/runs";
import { withReceivedZip } from "@/server/platform/builds/receive-zip";
import { type ServedBuild, serveBuild } from "@/server/platform/builds/serve-build";
import { samplePath } from "@/server/platform/samples";
import { zipKey } from "@/server/services/builds/locations";
import { sampleOf } from "@/server/services/games/targets";
import type { Scope } from "@/server/services/scope";

export type Playable = Pick<Run, "target" | "buildId">;

export interface OpenTarget {
  url: string;
  /** The private addresses that a run of it may reach. */
  allowPrivate: string[];
  close(): Promise<void>;
}

/** Gives a game's target an address. A build opens its own port to its own run, and no other private address. */
export async function openTarget(scope: Scope, { target, buildId }: Playable): Promise<OpenTarget> {
  const sample = sampleOf(target);
  const build = buildId
    ? await serveUpload(scope, buildId)
    : sample && (await serveBuild(samplePath(sample)));
  if (!build)
    return { url: target, allowPrivate: scope.platform.config.allowPrivate, close: async () => undefined };
  return { url: build.url, allowPrivate: [new URL(build.url).host], close: () => build.close() };
}

async function serveUpload({ platform, workspaceId }: Scope, id: string): Promise<ServedBuild> {
  const bytes = await platform.store.read(zipKey({ workspaceId, id }));
  if (!bytes) throw new Error("its uploaded build is no longer in the store. Upload it again.");
  return withReceivedZip([bytes], ({ path }) => serveBuild(path));
}
