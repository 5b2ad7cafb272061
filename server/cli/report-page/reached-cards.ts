import type { EarlierFault, Report } from "@/core/evidence/report";
import { layOutMap, type MapLayout } from "@/core/reporting/map-layout";
import { coverageFacts, EARLIER_WORDS, reachedWords } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";
import { facts, sourceOf, tag } from "./parts";

const TONES: Record<EarlierFault["status"], string> = {
  fixed: "completed",
  "still-there": "error",
  "not-reached": "note",
};

export function reachedCard({ reached, coverage, map }: Report): Markup | false {
  const parts = reachedWords(reached);
  const layout = layOutMap(map);
  return (
    Boolean(parts || coverage || layout) &&
    markup`<div class="card">${parts && markup`<p><strong>Reached:</strong> ${parts}</p>`}
${coverage && facts(coverageFacts(coverage))}${layout && mapPicture(layout)}</div>`
  );
}

function mapPicture({ width, height, screens, arrows, words }: MapLayout): Markup {
  const lines = arrows.map(({ line, head }) => markup`<path class="line" d="${line}"/><path d="${head}"/>`);
  const labels = arrows.flatMap(({ labels }) =>
    labels.map(({ text, x, y }) => markup`<text x="${x}" y="${y}">${text}</text>`),
  );
  const boxes = screens.map(({ box, picture, title, caption }) => {
    const place = markup`x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}"`;
    const source = picture && sourceOf(picture);
    return markup`<g><title>${title}</title><rect ${place}/>${source && markup`<image href="${source}" ${place}/>`}
<text class="name" x="${caption.x}" y="${caption.y}">${caption.text}</text></g>`;
  });
  return markup`<div class="map" tabindex="0"><svg role="img" aria-label="The screens that were seen, and the inputs between them"
viewBox="0 0 ${width} ${height}" style="max-width: ${width}px; min-width: ${Math.round(width * 0.8)}px">${lines}${boxes}${labels}</svg></div>
${words.length > 0 && markup`<details><summary>The map in words</summary><ul>${words.map((move) => markup`<li>${move}</li>`)}</ul></details>`}`;
}

export function earlierFaultsCard({ earlierFaults = [] }: Report): Markup | false {
  const items = earlierFaults.map(
    ({ status, code, message }) =>
      markup`<p>${tag(TONES[status], EARLIER_WORDS[status])} <code>${code}</code> ${message}</p>`,
  );
  return items.length > 0 && markup`<div class="card">${items}</div>`;
}
