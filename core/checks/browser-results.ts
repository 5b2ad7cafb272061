import type { BrowserResult, Finding, Report } from "../evidence/report";
import { BROWSER_TITLES, type BrowserName } from "./browsers";
import { plays } from "./check-plan";
import { causeOf, withFurtherChecks } from "./further-checks";

export function browserFolder(browser: BrowserName): string {
  return `browsers/${browser}`;
}

function resultOf(name: BrowserName, report: Report): BrowserResult {
  const { browser, verdict, summary, durationMs, unmeasured = [] } = report;
  return {
    name,
    version: browser?.version ?? null,
    verdict,
    summary,
    code: causeOf(report),
    durationMs,
    unmeasured,
  };
}

/** Each other browser compares itself with Chromium, so only Chromium's own failing is left to be told here. */
function onlyInChromium(first: Report, others: [BrowserName, Report][]): Finding[] {
  const [name, playing] = others.find(([, { verdict }]) => plays(verdict)) ?? [];
  if (first.browser?.name !== "chromium" || first.verdict !== "broken" || !name || !playing) return [];
  const title = BROWSER_TITLES[name];
  return [
    {
      code: "browser-specific",
      severity: "error",
      message: `The game plays in ${title}, and not in Chromium.`,
      fix: `Look for an event or API that ${title} has and Chromium lacks.`,
      evidence: [
        first.thumbnail ?? [],
        playing.thumbnail ? `${browserFolder(name)}/${playing.thumbnail}` : [],
      ].flat(),
      details: [`The first picture is Chromium's, and the second ${title}'s`],
    },
  ];
}

/** One report for a check and those in further browsers, whose evidence is in their folders. `own` is the first check alone. */
export function withBrowsers(first: Report, others: [BrowserName, Report][], own = first): Report {
  if (others.length === 0) return first;
  const all = withFurtherChecks(
    first,
    others.map(([browser, report]) => ({ report, folder: browserFolder(browser), mark: { browser } })),
  );
  return {
    ...all,
    findings: [...all.findings, ...onlyInChromium(own, others)],
    browsers: [resultOf(own.browser?.name ?? "chromium", own), ...others.map((other) => resultOf(...other))],
  };
}

/** What the report's browsers could not tell, each thing once, with the browsers that it holds for. */
export function unmeasuredBy(report: Report): string[] {
  const results = report.browsers ?? [resultOf(report.browser?.name ?? "chromium", report)];
  return [...new Set(results.flatMap(({ unmeasured }) => unmeasured))].map((line) => {
    const titles = results
      .filter(({ unmeasured }) => unmeasured.includes(line))
      .map(({ name }) => BROWSER_TITLES[name]);
    return `${line} (${titles.join(", ")})`;
  });
}
