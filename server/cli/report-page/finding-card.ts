import type { Finding } from "@/core/evidence/report";
import { stackLines } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";
import { pictures, tag } from "./parts";

export function findingCard(finding: Finding): Markup {
  const { severity, code, message, fix, details = [], steps = [], evidence } = finding;
  const calls = stackLines(finding.stack).map((line) => markup`<li><code>${line}</code></li>`);
  return markup`<article class="card finding ${severity}">
<p>${tag(severity)} <code>${code}</code></p><h3>${message}</h3>
${details.length > 0 && markup`<ul>${details.map((detail) => markup`<li><code>${detail}</code></li>`)}</ul>`}
${calls.length > 0 && markup`<ol class="stack" aria-label="Stack">${calls}</ol>`}
${steps.length > 0 && markup`<p><strong>To see it:</strong></p><ol>${steps.map((step) => markup`<li>${step}</li>`)}</ol>`}
${fix && markup`<p><strong>What to do:</strong> ${fix}</p>`}
${pictures(evidence, [])}</article>`;
}
