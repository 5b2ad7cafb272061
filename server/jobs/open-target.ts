import type { Circumstances } from "@/core/checks/circumstances";
import { conditionOf } from "@/core/checks/variants";
import { type HostProfile, hostUnder, profileOf } from "@/core/hosts/profile";
import type { Run } from "@/db/schema/runs";
import { withReceivedZip } from "@/server/platform/builds/receive-zip";
import { type ServedBuild, serveBuild } from "@/server/platform/builds/serve-build";
import { samplePath } from "@/server/platform/samples";
import { zipKey } from "@/server/services/builds/locations";
import { sampleOf } from "@/server/services/games/targets";
import type { Scope } from "@/server/services/scope";

export interface Playable extends Pick<Run, "target" | "buildId" | "host"> {
  condition?: Run["condition"];
  /** An earlier upload, to take the build's place for a while. */
  previousBuildId?: string;
}

export interface OpenTarget {
  url: string;
  /** The private addresses that a run of it may reach. */
  allowPrivate: string[];
  served?: Pick<Circumstances, "host" | "build"> & Pick<ServedBuild, "previous">;
  close(): Promise<void>;
}

/** Gives a game's target an address. A build opens its own port to its own run, and no other private address. */
export async function openTarget(scope: Scope, playable: Playable): Promise<OpenTarget> {
  const { target, buildId, condition, previousBuildId } = playable;
  const host = hostUnder(conditionOf(condition), profileOf(playable.host));
  const sample = sampleOf(target);
  const build = buildId
    ? await serveUpload(scope, buildId, host, previousBuildId)
    : sample && (await serveBuild(samplePath(sample), { host }));
  if (!build)
    return { url: target, allowPrivate: scope.platform.config.allowPrivate, close: async () => undefined };
  return {
    url: build.url,
    allowPrivate: build.hosts,
    served: { host, build: build.facts, previous: build.previous },
    close: () => build.close(),
  };
}

async function serveUpload(
  { platform, workspaceId }: Scope,
  id: string,
  host: HostProfile | undefined,
  previousId: string | undefined,
): Promise<ServedBuild> {
  const zip = await platform.store.stream(zipKey({ workspaceId, id }));
  if (!zip) throw new Error("its uploaded build is no longer in the store. Upload it again.");
  return withReceivedZip(zip.content, async ({ path }) => {
    const old = previousId && (await platform.store.stream(zipKey({ workspaceId, id: previousId })));
    return old
      ? withReceivedZip(old.content, (previous) => serveBuild(path, { host, previous: previous.path }))
      : serveBuild(path, { host });
  });
}
