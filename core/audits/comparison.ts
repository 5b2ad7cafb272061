import type { BaselineEvidence, Evidence, Resource } from "../evidence/evidence";
import type { Comparison } from "../evidence/report";
import { newErrorsIn } from "./regressions";

const MAX_CHANGES = 40;

/** A game's own files go by path, since a local build is served on a new port each time. `folder` is left off. */
function byName(resources: Resource[], folder: string): Map<string, Resource> {
  return new Map(
    resources.map((file) => {
      const { host, pathname } = new URL(file.url);
      const own = pathname.startsWith(folder) ? pathname.slice(folder.length - 1) : pathname;
      return [file.outside ? host + pathname : own.replace(/\/index\.html$/, "/"), file];
    }),
  );
}

function describeChange(
  name: string,
  was: Resource | undefined,
  now: Resource | undefined,
  isSameHost: boolean,
): string[] {
  const file = now ?? was;
  if (!file || (file.outside && file.type !== "script")) return [];
  const subject = file.outside ? `Outside script ${name}` : name;
  if (!was) return [`${subject} is new.`];
  // Another run may take another way through the game, and so never ask for some picture or sound.
  if (!now) return was.type === "script" ? [`${subject} is no longer loaded.`] : [];
  if (was.state !== now.state) return [`${subject} was ${was.state} and is now ${now.state}.`];
  const headers = [...new Set([...Object.keys(was.headers), ...Object.keys(now.headers)])].filter(
    (header) => isSameHost && withoutNonces(was.headers[header]) !== withoutNonces(now.headers[header]),
  );
  return [
    ...(was.sha256 && now.sha256 && was.sha256 !== now.sha256
      ? [`${subject} changed (${was.sha256.slice(0, 8)} to ${now.sha256.slice(0, 8)}).`]
      : []),
    ...headers.map(
      (header) =>
        `${subject}: header ${header} was ${was.headers[header] ?? "absent"} and is now ${now.headers[header] ?? "absent"}.`,
    ),
  ];
}

function withoutNonces(value: string | undefined): string | undefined {
  return value?.replace(/'nonce-[^']*'/g, "");
}

export function compareWithBaseline(evidence: Evidence, baseline: BaselineEvidence): Comparison {
  // A build that is compared with the game at its address has another folder and other headers, and neither is its own doing.
  const isSameHost =
    (baseline.wasServed ?? Boolean(evidence.circumstances?.build)) === Boolean(evidence.circumstances?.build);
  const folderOf = (url = evidence.url): string => (isSameHost ? "/" : new URL(".", url).pathname);
  const [before, after] = [
    byName(baseline.resources, folderOf(baseline.url)),
    byName(evidence.resources, folderOf()),
  ];
  const places = evidence.tour?.map.screens.map(({ label }) => label);
  const changes = [
    ...(baseline.browserVersion === evidence.browserVersion
      ? []
      : [`The browser went from ${baseline.browserVersion} to ${evidence.browserVersion}.`]),
    ...[...new Set([...after.keys(), ...before.keys()])].flatMap((name) =>
      describeChange(name, before.get(name), after.get(name), isSameHost),
    ),
  ];
  const more = changes.length - MAX_CHANGES;
  return {
    changes: [...changes.slice(0, MAX_CHANGES), ...(more > 0 ? [`And ${more} more changes.`] : [])],
    pictures: baseline.pictures,
    baseline: baseline.metrics,
    newErrors: evidence.load ? newErrorsIn(evidence, baseline) : undefined,
    lostControls:
      baseline.triedControls || baseline.lostControls.length > 0
        ? baseline.lostControls.map(({ label }) => label)
        : undefined,
    lostPlaces: places && baseline.places?.filter((label) => !places.includes(label)),
  };
}
