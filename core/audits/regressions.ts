import { footprintOf } from "../changes/footprint";
import type { BaselineEvidence, Evidence } from "../evidence/evidence";
import type { Finding } from "../evidence/report";
import { shapeOf } from "../tour/tour-evidence";
import { errorsOf, finding } from "./audit";

/** A regression must pass both a ratio and a plain amount, so that noise in small figures is none. */
const SLOWER = { ratio: 2, ms: 2000 };
const LARGER = { ratio: 1.25, bytes: 200_000 };
/** Of the picture. */
export const VISIBLE_CHANGE = 0.002;

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Addresses and numbers in an error change from run to run: a build is served on a new port each time. */
export function errorKind(error: string): string {
  return shapeOf(error.replace(/\bhttps?:\/\/\S*\//g, ""));
}

export function newErrorsIn(evidence: Evidence, baseline: BaselineEvidence): string[] {
  const known = new Set(baseline.errors.map(errorKind));
  const kinds = new Map(errorsOf(evidence).map(({ message }) => [errorKind(message), message]));
  return [...kinds].flatMap(([kind, message]) => (known.has(kind) ? [] : [message]));
}

export function findRegressions(evidence: Evidence): Finding[] {
  const { baseline, load } = evidence;
  if (!baseline) return [];
  const newErrors = newErrorsIn(evidence, baseline);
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
  const newHosts = baseline.hosts
    ? footprintOf(evidence).hosts.filter((host) => !baseline.hosts?.includes(host))
    : [];
  if (newHosts.length > 0) {
    const message = "The game calls a site that the baseline did not.";
    findings.push(
      finding("note", "new-host", message, "Check that you know who runs it, and what it sends to players.", {
        details: newHosts,
      }),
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
