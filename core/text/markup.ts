/** HTML or XML that is safe to emit. Only `markup` makes it. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

type Content = Markup | string | number | false | null | undefined | Content[];

/** Whatever XML 1.0 cannot hold, and the controls that a terminal would obey if the file were printed. */
const FORBIDDEN = /[^\t\n\r\u0020-\u007e\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content)
    .replace(FORBIDDEN, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value is text, unless it was itself made here. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(""));
}
