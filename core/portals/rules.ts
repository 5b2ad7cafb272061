import { fileName, finding } from "../audits/audit";
import { misplaced } from "../audits/causes/hosting";
import { isStuckAfterAd } from "../audits/causes/players";

import type { Evidence } from "../evidence/evidence";
import type { ConditionResult, Finding, PortalResult, RuleResult } from "../evidence/report";
import { sizeWords } from "../values/amount";
import { portalOf } from "./own-portal";
import type { Rule } from "./portals";

type Outcome = Pick<RuleResult, "status" | "measured">;

const NO_BUILD: Outcome = { status: "unchecked", measured: "It needs the build, and not an address" };
const NO_PLAY: Outcome = { status: "unchecked", measured: "Play was not reached" };

function passIf(passes: boolean, measured: string): Outcome {
  return { status: passes ? "pass" : "fail", measured };
}

function describe(rule: Rule): string {
  switch (rule.kind) {
    case "files":
      return rule.max === 1 ? "One file, with everything inlined" : `At most ${rule.max} files`;
    case "total-bytes":
      return `At most ${sizeWords(rule.max)} in all`;
    case "file-bytes":
      return `At most ${sizeWords(rule.max)} a file`;
    case "path-length":
      return `Paths of at most ${rule.max} characters`;
    case "heap":
      return `A JavaScript heap of at most ${sizeWords(rule.max)}`;
    case "bytes-until":
      return `At most ${sizeWords(rule.max)} until ${rule.event}${rule.only ? `, for ${rule.only}` : ""}`;
    case "event-order":
      return `${rule.first} comes before ${rule.second}`;
    case "sizes":
      return `Fills ${rule.sizes.map(({ width, height }) => `${width}x${height}`).join(", ")}`;
    case "index-page":
      return "Has an index.html, unless it is one file";
    case "relative-paths":
      return "Paths are relative";
    case "exact-case":
      return "Paths have their files' exact case";
    case "no-outside":
      return "No requests to other sites";
    case "zero-size":
      return "Survives a first viewport of no size";
    case "ad-break":
      return "Input works after an ad break or a pause";
    case "condition":
    case "by-hand":
      return rule.text;
  }
}

function noneOf(urls: string[], { session }: Evidence, name = fileName): Outcome {
  if (urls.length > 0) return passIf(false, [...new Set(urls.map(name))].slice(0, 5).join(", "));
  return session?.search.proved ? passIf(true, "So were all that the check met") : NO_PLAY;
}

function measure(rule: Rule, evidence: Evidence): Outcome {
  const { circumstances: { build } = {}, sdkEvents = [], probes = {}, session, resources } = evidence;
  const played = Boolean(session?.search.proved);
  const names = sdkEvents.map(({ name }) => name);
  switch (rule.kind) {
    case "files":
      return build ? passIf(build.files <= rule.max, `${build.files}`) : NO_BUILD;
    case "total-bytes":
      return build ? passIf(build.bytes <= rule.max, sizeWords(build.bytes)) : NO_BUILD;
    case "file-bytes":
      return build
        ? passIf(build.largest.bytes <= rule.max, `${sizeWords(build.largest.bytes)}, ${build.largest.path}`)
        : NO_BUILD;
    case "path-length":
      return build ? passIf(build.longestPath.length <= rule.max, `${build.longestPath.length}`) : NO_BUILD;
    case "index-page":
      if (build?.hasIndex === undefined) return NO_BUILD;
      return passIf(build.hasIndex || build.files === 1, build.hasIndex ? "It has" : "It has none");
    case "heap": {
      const peak = session?.health.peakHeapBytes;
      return peak && (played || peak > rule.max) ? passIf(peak <= rule.max, sizeWords(peak)) : NO_PLAY;
    }
    case "bytes-until": {
      const bytes = sdkEvents.find(({ name }) => name === rule.event)?.bytes;
      if (bytes !== undefined) return passIf(bytes <= rule.max, sizeWords(bytes));
      if (!build) return { status: "unchecked", measured: `The game did not send ${rule.event}` };
      return played || build.bytes <= rule.max
        ? passIf(
            build.bytes <= rule.max,
            `${sizeWords(build.bytes)}, the whole build, as it did not send ${rule.event}`,
          )
        : NO_PLAY;
    }
    case "event-order": {
      const [first, second] = [names.indexOf(rule.first), names.indexOf(rule.second)];
      if (second >= 0) return passIf(first >= 0 && first < second, names.join(", "));
      return played ? passIf(false, `The game did not send ${rule.second}`) : NO_PLAY;
    }
    case "sizes": {
      const shares = probes.sizes?.map(({ width, height, filled, overflows }) =>
        overflows ? `${width}x${height} is cut off` : `${Math.round(filled * 100)}%`,
      );
      const fills = probes.sizes?.every(({ filled, overflows }) => filled >= 0.95 && !overflows);
      return shares
        ? passIf(fills === true, shares.join(", "))
        : { status: "unchecked", measured: "No canvas was measured" };
    }
    case "relative-paths":
    case "exact-case": {
      const files = misplaced(evidence, rule.kind === "exact-case" ? "case" : "outside");
      return build
        ? noneOf(
            files.map(({ url }) => url),
            evidence,
          )
        : NO_BUILD;
    }
    case "no-outside": {
      const outside = resources.filter(
        ({ outside, type, standIn }) => outside && !standIn && type !== "document",
      );
      const found = noneOf(
        outside.map(({ url }) => url),
        evidence,
        (url) => new URL(url).host,
      );
      return found.status === "pass" ? passIf(true, "None") : found;
    }
    case "zero-size":
      if (probes.survivesZeroSize === undefined) return build ? NO_PLAY : NO_BUILD;
      return passIf(
        probes.survivesZeroSize,
        probes.survivesZeroSize ? "It draws once it has a size" : "It stays blank",
      );
    case "ad-break":
      if (isStuckAfterAd(evidence)) return passIf(false, "It does not go on");
      if (names.includes("adFinished") && session?.play?.responsive) return passIf(true, "It goes on");
      if (!session?.adBreakInPlay) return { status: "unchecked", measured: "No break came during play" };
      return session.fatalError
        ? passIf(false, "An error stops it after a break")
        : { status: "unchecked", measured: "Play after the break could not be tested" };
    case "condition":
      return { status: "unchecked", measured: "Its condition was not checked" };
    case "by-hand":
      return { status: "unchecked", measured: "Playproof cannot check this" };
  }
}

export function portalResult(evidence: Evidence): PortalResult | undefined {
  const setting = evidence.circumstances?.portal;
  if (!setting) return undefined;
  const { title, source, asOf, rules } = portalOf(setting);
  return {
    name: typeof setting === "string" ? setting : setting.name,
    title,
    source,
    asOf,
    events: evidence.sdkEvents?.map((event) => event.name) ?? [],
    rules: rules.map((rule) => ({
      rule: describe(rule),
      ...measure(rule, evidence),
      ...(rule.kind === "condition" && { condition: rule.condition }),
      ...(rule.kind === "bytes-until" && rule.only && { optional: true }),
    })),
  };
}

/** Settles the rules that a condition's own check decides. */
export function withConditionRules(
  portal: PortalResult,
  results: ConditionResult[],
  plainCodes: string[],
): PortalResult {
  const rules = portal.rules.map((rule): RuleResult => {
    const result = results.find(({ condition }) => condition === rule.condition);
    if (!result) return rule;
    const { verdict, code, summary } = result;
    if (verdict === "inconclusive") return { ...rule, measured: summary };
    const passes = verdict === "playable" || (verdict === "degraded" && plainCodes.includes(code ?? ""));
    return { ...rule, ...passIf(passes, passes ? "It plays" : `${verdict}: ${code}`) };
  });
  return { ...portal, rules };
}

export function findOverBudget(evidence: Evidence): Finding[] {
  const portal = portalResult(evidence);
  const failed = portal?.rules.filter(({ status, optional }) => status === "fail" && !optional) ?? [];
  if (!portal || failed.length === 0) return [];
  const message = `${failed.length} of ${portal.title}'s rules ${failed.length > 1 ? "are" : "is"} not met.`;
  const details = failed.map(({ rule, measured }) => `${rule}: ${measured}`);
  return [
    finding(
      "warning",
      "over-budget",
      message,
      `Meet them before you upload.${portal.source && ` They are stated at ${portal.source}`}`,
      { details },
    ),
  ];
}
