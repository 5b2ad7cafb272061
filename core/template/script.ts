import { expressionFault, tokensOf } from "../input/expression";
import { VARIABLE } from "./fields";

/** Each variable becomes a name of the same length, so that the parser's places are those of the text. */
function withNames(text: string): string {
  return text.replace(VARIABLE, (whole) => "_".repeat(whole.length));
}

/** By each variable's place: whether it stands alone, or inside quotes. Null anywhere else. */
function placesIn(text: string): Map<number, "alone" | "quoted" | null> {
  const tokens = tokensOf(withNames(text));
  return new Map(
    [...text.matchAll(VARIABLE)].map(({ 0: whole, index }) => {
      const token = tokens.find(({ start, end }) => start <= index && index < end);
      if (token?.kind === "string" || token?.kind === "template") return [index, "quoted"];
      return [index, token?.kind === "name" && token.end - token.start === whole.length ? "alone" : null];
    }),
  );
}

/** The expression with each variable as a string's contents. Every character is escaped, so no value can be code. */
export function withValues(text: string, values: Record<string, string>): string {
  const places = placesIn(text);
  return text.replace(VARIABLE, (_, name: string, index: number) => {
    const value = Object.hasOwn(values, name) ? (values[name] ?? "") : "";
    const escaped = value.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
    return places.get(index) === "quoted" ? escaped : `"${escaped}"`;
  });
}

/** What keeps a text from being an expression whose variables are only data, or null. */
export function scriptFault(text: string): string | null {
  const fault = expressionFault(withNames(text));
  if (fault) return fault;
  const isData = ![...placesIn(text).values()].includes(null) && !expressionFault(withValues(text, {}));
  return isData ? null : "has a variable where no text can stand. Use it as a value, or inside quotes";
}
