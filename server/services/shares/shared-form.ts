import type { Report } from "@/core/evidence/report";
import { usageOf } from "@/core/model/model";
import { MASK, mapTexts } from "@/core/secrets/mask";

const OPEN = "Open ";
const ADDRESS = /\b(?:https?|wss?):\/\/[^\s"'<>)]*[^\s"'<>).,:;]/gi;
const WORDS =
  /^(summary|message|fix|details|description|label|reason|pattern|text|measured|route|results|steps|function)$/;

/** A preview's host, a path or a query may each be all that keeps a game private. */
function fileOf(address: string): string {
  return nameIn(URL.parse(address)?.pathname ?? "") ?? "an address";
}

function nameIn(path: string): string | undefined {
  return /(?:^|\/)([\w.-]{1,60}\.[a-z]\w{1,9})$/i.exec(path)?.[1];
}

/** What people outside the workspace may see of a report. A game may print secrets, and the baseline was not shared. */
export function sharedForm(report: Report): Report {
  const opened = report.steps
    .filter(({ op }) => op === "goto")
    .map(({ description }) => description.slice(OPEN.length))
    .sort((a, b) => b.length - a.length);
  const withoutAddresses = (text: string): string =>
    opened.reduce((left, address) => left.replace(asWord(address), "a page"), text).replace(ADDRESS, fileOf);
  const ofBaseline = report.comparison?.pictures.flatMap(({ before }) => before) ?? [];
  const shown: Report = {
    ...report,
    target: "",
    findings: report.findings.map((finding) => ({
      ...finding,
      evidence: finding.evidence.filter((path) => !ofBaseline.includes(path)),
      stack: finding.stack?.map((frame) => ({ ...frame, file: nameIn(frame.file) ?? "a script" })),
    })),
    patches: report.patches.map((patch) => ({
      ...patch,
      anchor: { ...patch.anchor, names: [] },
      evidence: { ...patch.evidence, details: [] },
      ...(patch.anchor.names[0]?.startsWith("goto ") && { reason: "", pattern: "" }),
    })),
    footprint: undefined,
    log: [],
    actions: [],
    decisions: [],
    comparison: null,
    // What a workspace spends is its own affair.
    model: report.model && { ...report.model, usage: usageOf([]) },
    // An older run's pictures were not painted over at all.
    secretsInPictures: report.secretsInPictures ?? JSON.stringify([report.steps, report.log]).includes(MASK),
  };
  return mapTexts(shown, (text, field) => (WORDS.test(field) ? withoutAddresses(text) : text));
}

function asWord(text: string): RegExp {
  return new RegExp(`(?<![^\\s"])${text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(?![^\\s".,:])`, "g");
}
