import type { Report } from "@/core/evidence/report";
import { type Markup, markup } from "@/core/text/markup";
import { usageWords } from "../wording";
import { facts, pictures } from "./parts";

export function reviewCards({ model }: Report): (Markup | false)[] {
  if (!model?.review) return [];
  const { summary, scores, faults, reused } = model.review;
  const frames = (paths: string[]): Markup | false =>
    pictures(
      paths,
      paths.map(() => "A frame that the model points to"),
    );
  return [
    markup`<div class="card"><p>${summary}</p>
${reused && markup`<p class="soft">Written for an earlier run of the same files.</p>`}</div>`,
    ...scores.map(
      ({ name, score, reason, frames: paths }) =>
        markup`<article class="card"><h3>${score} of 100 for ${name}</h3><p>${reason}</p>${frames(paths)}</article>`,
    ),
    ...faults.map(
      ({ description, frames: paths }) =>
        markup`<article class="card"><h3>A possible fault</h3><p>${description}</p>${frames(paths)}</article>`,
    ),
  ];
}

export function modelCard({ model }: Report): Markup | false {
  if (!model) return false;
  return markup`<div class="card">${facts([
    ["Model", model.name],
    ["Used", usageWords(model.usage)],
    ["Way in", model.foundWayIn ? "Found by the model" : null],
  ])}</div>`;
}
