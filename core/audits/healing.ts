import type { Evidence } from "../evidence/evidence";
import type { Finding } from "../evidence/report";
import { describePatch } from "../healing/patch";
import { describeTried, type TriedPatch } from "../healing/proof";
import { NEEDS_REVIEW } from "../patches/status";
import { finding } from "./audit";

function provedIn({ template }: Evidence): TriedPatch[] {
  return template?.patches?.filter(({ state }) => state === "proved") ?? [];
}

function about(patches: TriedPatch[]): { picture?: string | null; details: string[] } {
  return { picture: patches[0]?.evidence.before, details: patches.map(describeTried) };
}

/** The game got through, but only by a patch that nobody has agreed to yet. */
export function findUnreviewed(evidence: Evidence): Finding | null {
  const waiting = provedIn(evidence).filter(({ decision }) => decision.action !== "adopt");
  return waiting[0]
    ? finding(
        "note",
        NEEDS_REVIEW,
        `The template is out of date. It passes with a patch that awaits review: ${describePatch(waiting[0])}.`,
        "Review the patch, and approve it if it is right.",
        about(waiting),
      )
    : null;
}

export function findHealing(evidence: Evidence): Finding[] {
  const proved = provedIn(evidence);
  const adopted = proved.filter(({ decision }) => decision.action === "adopt");
  const slowed = proved.filter(({ type, insert }) => type === "wait_tuning" || insert?.op === "wait");
  const findings: Finding[] = [];
  if (slowed[0]) {
    const message = `Step ${slowed[0].index + 1} has become slower than its template allowed.`;
    findings.push(
      finding("warning", "slowdown", message, "Find what the page now waits for.", about(slowed)),
    );
  }
  if (adopted[0]) {
    const message = `The template was healed: ${describePatch(adopted[0])}.`;
    findings.push(
      finding(
        "note",
        "healed",
        message,
        "If the game was not meant to change, revert the patch.",
        about(adopted),
      ),
    );
  }
  return findings;
}
