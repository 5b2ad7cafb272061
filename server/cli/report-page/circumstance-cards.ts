import { browserFolder, unmeasuredBy } from "@/core/checks/browser-results";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import { conditionFolder } from "@/core/checks/condition-results";
import { PLAYERS } from "@/core/checks/conditions";
import type { Report } from "@/core/evidence/report";
import { GATE_WORDS } from "@/core/gate/apply-gate";
import type { GateRule } from "@/core/gate/gate";
import { type Markup, markup } from "@/core/text/markup";
import { tag } from "./parts";

const TONES = { pass: "completed", fail: "failed", waiting: "warning", unchecked: "skipped" };
const VERDICT_TONES = {
  playable: "completed",
  degraded: "warning",
  broken: "failed",
  inconclusive: "skipped",
};

export function conditionsCard({ conditions = [] }: Report): Markup | false {
  const rows = conditions.map(
    ({ condition, device, verdict, summary }) =>
      markup`<tr><td><a href="./${conditionFolder(condition)}/report.html">${PLAYERS[condition]}</a></td><td>${device}</td><td>${tag(VERDICT_TONES[verdict], verdict)}</td><td>${summary}</td></tr>`,
  );
  return rows.length > 0 && markup`<div class="card"><table><tbody>${rows}</tbody></table></div>`;
}

export function browsersCard(report: Report): Markup | false {
  const rows = (report.browsers ?? []).map(({ name, version, verdict, summary }, index) => {
    const title = `${BROWSER_TITLES[name]} ${version ?? ""}`;
    const link = index === 0 ? title : markup`<a href="./${browserFolder(name)}/report.html">${title}</a>`;
    return markup`<tr><td>${link}</td><td>${tag(VERDICT_TONES[verdict], verdict)}</td><td>${summary}</td></tr>`;
  });
  const limits = unmeasuredBy(report).map((line) => markup`<p class="soft">Not measured: ${line}.</p>`);
  return (
    limits.length + rows.length > 0 &&
    markup`<div class="card"><table><tbody>${rows}</tbody></table>${limits}</div>`
  );
}

function rulesTable(rules: Pick<GateRule, "rule" | "status" | "measured">[]): Markup {
  const rows = rules.map(
    ({ rule, status, measured }) =>
      markup`<tr><td>${tag(TONES[status], status)}</td><td>${rule}</td><td>${measured}</td></tr>`,
  );
  return markup`<table><tbody>${rows}</tbody></table>`;
}

export function gateCard({ gate }: Report): Markup | false {
  return (
    gate !== undefined &&
    markup`<div class="card"><h3>${GATE_WORDS[gate.status]}</h3>${rulesTable(gate.rules)}</div>`
  );
}

export function portalCard({ portal }: Report): Markup | false {
  if (!portal) return false;
  const { asOf, source, events, rules } = portal;
  const notes = [
    source && `From ${source}`,
    asOf && `As of ${asOf}`,
    events.length > 0 && `SDK events: ${events.join(", ")}`,
  ];
  return markup`<div class="card">${rulesTable(rules)}<p class="soft">${notes.filter(Boolean).join(". ")}</p></div>`;
}
