import { describePatch, type ReportedPatch } from "@/core/healing/patch";
import { type Markup, markup } from "@/core/text/markup";
import { pictures, tag } from "./parts";

const OUTCOMES = {
  adopt: tag("completed", "adopted"),
  review: tag("warning", "awaits review"),
  block: tag("failed", "blocked"),
  discard: tag("skipped", "not proved"),
};

export function patchCard(patch: ReportedPatch): Markup {
  const { proved, decision, reason, risk, confidence, evidence } = patch;
  const shown = [evidence.before, evidence.after].filter((path) => path !== null);
  return markup`<details class="card"${proved && markup` open`}>
<summary>${describePatch(patch)}<span class="soft">${OUTCOMES[decision.action]} ${risk} risk, confidence ${confidence}</span></summary>
<p>${reason} ${decision.reason}</p>
<ul>${evidence.details.map((detail) => markup`<li>${detail}</li>`)}</ul>
${pictures(shown, ["Before the patch", "With the patch"])}</details>`;
}
