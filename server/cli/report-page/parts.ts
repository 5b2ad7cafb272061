import { pictureWords } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";

type Cell = Markup | string | number;

/** A file in the run's folder. Encoding each part keeps a path from ever being read as an address. */
export function sourceOf(path: string): string {
  return `./${path
    .replace(/\p{Cs}/gu, "")
    .split("/")
    .map(encodeURIComponent)
    .join("/")}`;
}

export function picture(path: string, caption: string): Markup {
  const source = sourceOf(path);
  return markup`<figure><a href="${source}"><img src="${source}" alt="${caption}"></a><figcaption>${caption}</figcaption></figure>`;
}

export function pictures(paths: string[], captions: string[]): Markup | false {
  const figures = paths.map((path, index) =>
    picture(path, captions[index] ?? pictureWords(index, paths.length)),
  );
  return figures.length > 0 && markup`<div class="pictures">${figures}</div>`;
}

/** Leaves out a section that has nothing in it. */
export function section(title: string, lead: string, cards: (Markup | false)[]): Markup | false {
  return (
    cards.some(Boolean) && markup`<section><h2>${title}</h2><p class="soft">${lead}</p>${cards}</section>\n`
  );
}

export function facts(entries: [name: string, value: Cell | null][]): Markup {
  const known = entries.filter(([, value]) => value !== null);
  return markup`<dl class="facts">${known.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export function foldedTable(title: string, headings: string[], rows: Cell[][]): Markup | false {
  return (
    rows.length > 0 &&
    markup`<details class="card ${title.toLowerCase()}"><summary>${title}<span class="soft">${rows.length}</span></summary>
<table><thead><tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table></details>`
  );
}

export function tag(tone: string, text = tone): Markup {
  return markup`<span class="tag ${tone}">${text}</span>`;
}
