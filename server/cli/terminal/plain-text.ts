/** Control characters start terminal escapes; the others reorder or break lines. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a game or a user, as one line that a terminal only prints. */
export function plainLine(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(UNSAFE, "\ufffd");
}

/** JSON on one line. `JSON.stringify` alone lets through characters that some terminals obey. */
export function jsonLine(value: unknown): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(UNSAFE, escaped)}\n`;
}

export function shorten(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
