import type { BaselineEvidence, Evidence, Resource } from "../evidence/evidence";
import type { Comparison, Finding } from "../evidence/report";
import { errorsOf, finding } from "./audit";

/** A regression must pass both a ratio and a plain amount, so that noise in small figures is none. */
const SLOWER = { ratio: 2, ms: 2000 };
const LARGER = { ratio: 1.25, bytes: 200_000 };
/** Of the picture. */
const VISIBLE_CHANGE = 0.002;
const MAX_CHANGES = 40;

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function findRegressions(evidence: Evidence): Finding[] {
  const { baseline, load } = evidence;
  if (!baseline) return [];
  const newErrors = errorsOf(evidence)
    .map(({ message }) => message)
    .filter((message) => !baseline.errors.includes(message));
  const changed = baseline.pictures.filter(({ changedShare }) => changedShare > VISIBLE_CHANGE);
  const findings: Finding[] = baseline.lostControls.map(({ label, tries, evidence: pictures }) => ({
    ...finding(
      "warning",
      "control-lost",
      `"${label}" worked in the baseline and now does nothing.`,
      "Restore the control, or take this run as the new baseline if it was removed on purpose.",
      {
        details: [`No effect in ${tries} tries, while other controls worked`],
      },
    ),
    evidence: pictures,
  }));
  if (newErrors.length > 0) {
    findings.push(
      finding(
        "note",
        "new-error",
        "The page throws errors that the baseline did not.",
        "Look at what the latest release changed.",
        { details: newErrors },
      ),
    );
  }
  const [was, now] = [baseline.firstFrameMs, load?.firstFrameMs];
  if (was && now && now > was * SLOWER.ratio && now - was > SLOWER.ms) {
    const message = `The first picture took ${(now / 1000).toFixed(1)} s; the baseline's took ${(was / 1000).toFixed(1)} s.`;
    findings.push(
      finding(
        "note",
        "load-regression",
        message,
        "If later checks agree, look for new files or a slower server.",
      ),
    );
  }
  if (
    baseline.bytes &&
    load &&
    load.bytes > baseline.bytes * LARGER.ratio &&
    load.bytes - baseline.bytes > LARGER.bytes
  ) {
    const message = `The first download grew from ${megabytes(baseline.bytes)} to ${megabytes(load.bytes)}.`;
    findings.push(
      finding(
        "note",
        "size-regression",
        message,
        "Compress the new files, or load them once play has begun.",
      ),
    );
  }
  if (changed.length > 0) {
    findings.push({
      ...finding(
        "note",
        "visual-change",
        "The same moment looks different from the baseline.",
        "Check that the change was meant.",
        {
          details: changed.map(
            ({ label, changedShare }) => `${label}: ${(100 * changedShare).toFixed(1)}% of the picture`,
          ),
        },
      ),
      evidence: changed.flatMap(({ before, after, marked }) => [before, after, marked]),
    });
  }
  return findings;
}

/** A game's own files go by path, since a local build is served on a new port each time. */
function byName(resources: Resource[]): Map<string, Resource> {
  return new Map(
    resources.map((file) => {
      const { host, pathname } = new URL(file.url);
      return [file.outside ? host + pathname : pathname, file];
    }),
  );
}

function describeChange(name: string, was: Resource | undefined, now: Resource | undefined): string[] {
  const file = now ?? was;
  if (!file || (file.outside && file.type !== "script")) return [];
  const subject = file.outside ? `Outside script ${name}` : name;
  if (!was) return [`${subject} is new.`];
  // Another run may take another way through the game, and so never ask for some picture or sound.
  if (!now) return was.type === "script" ? [`${subject} is no longer loaded.`] : [];
  if (was.state !== now.state) return [`${subject} was ${was.state} and is now ${now.state}.`];
  const headers = [...new Set([...Object.keys(was.headers), ...Object.keys(now.headers)])].filter(
    (header) => withoutNonces(was.headers[header]) !== withoutNonces(now.headers[header]),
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
  const [before, after] = [byName(baseline.resources), byName(evidence.resources)];
  const changes = [
    ...(baseline.browserVersion === evidence.browserVersion
      ? []
      : [`The browser went from ${baseline.browserVersion} to ${evidence.browserVersion}.`]),
    ...[...new Set([...after.keys(), ...before.keys()])].flatMap((name) =>
      describeChange(name, before.get(name), after.get(name)),
    ),
  ];
  const more = changes.length - MAX_CHANGES;
  return {
    changes: [...changes.slice(0, MAX_CHANGES), ...(more > 0 ? [`And ${more} more changes.`] : [])],
    pictures: baseline.pictures,
  };
}
