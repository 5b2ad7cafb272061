export const CURLY_SELECTOR =
  'has curly quotes, as a word processor types them. Use straight ones, as in "#play"';

/** Around the selector or around a value in it. Inside straight quotes they are part of a text. */
export function hasCurlyQuotes(selector: string): boolean {
  return /(^|[=(])\s*[“”„‘’‚«»＂＇]/.test(selector.replace(/"[^"]*"|'[^']*'/g, '""'));
}
