import type { Screen } from "./screen";

const NUMBER = /\d+(?:[,.]\d+)*/g;
/** A menu counts these up as well. */
const MENU_COUNTER = /\b(page|slide|step|volume|players?|level|stage|speed|size)\b|\d\s*(\/|of)\s*\d/i;

/** Each line with its numbers blanked, and those numbers. */
function counters({ texts }: Pick<Screen, "texts">): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const { text, box } of texts) {
    if (!box || MENU_COUNTER.test(text)) continue;
    const wording = text.replace(NUMBER, "#").replace(/s\b/g, "");
    const numbers = (text.match(NUMBER) ?? []).map((digits) => Number(digits.replaceAll(",", "")));
    found.set(wording, [...(found.get(wording) ?? []), ...numbers]);
  }
  return found;
}

/** Whether a line that both screens show has a larger number on the second. */
export function hasRisenNumber(before: Pick<Screen, "texts">, after: Pick<Screen, "texts">): boolean {
  const earlier = counters(before);
  return [...counters(after)].some(([wording, numbers]) => {
    const old = earlier.get(wording);
    return old?.length === numbers.length && numbers.some((number, index) => number > (old[index] ?? number));
  });
}
