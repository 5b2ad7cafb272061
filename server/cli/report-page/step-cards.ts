import type { InteractionOutcome } from "@/core/engine/plan";
import { type Markup, markup } from "@/core/text/markup";
import { OPINION_WORDS, seconds } from "../wording";
import { foldedTable, pictures, tag } from "./parts";

export function stepCard({
  index,
  description,
  status,
  durationMs,
  before,
  after,
  failure,
  opinion,
  results = [],
}: InteractionOutcome): Markup {
  const weighed = failure?.candidates.map(({ text, role, score }) => [text, role, score]) ?? [];
  return markup`<details class="card"${(failure !== null || opinion !== undefined || results.length > 0) && markup` open`}>
<summary>${index + 1}. ${description}<span class="soft">${tag(status === "passed" ? "completed" : status, status)} ${durationMs > 0 && seconds(durationMs)}</span></summary>
${failure && markup`<p>${failure.message}</p><p><strong>Hint:</strong> ${failure.hint.message}</p>`}
${opinion && markup`<p><strong>${OPINION_WORDS[opinion.answer]}:</strong> ${opinion.reason}</p>`}
${results.length > 0 && markup`<ol>${results.map((result) => markup`<li>${result}</li>`)}</ol>`}
${foldedTable("Candidates", ["Text", "Role", "Score"], weighed)}
${before && after && pictures([before, after], ["Before", "After"])}</details>`;
}
