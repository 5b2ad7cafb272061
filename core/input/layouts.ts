export type Layout = "russian" | "azerty";

const ROWS = "QWERTYUIOPASDFGHJKLZXCVBNM";
const CHARACTERS: Record<Layout, string> = {
  russian: "йцукенгшщзфывапролдячсмить",
  azerty: "azertyuiopqsdfghjklwxcvbn,",
};
const COMMA_KEY_CODE = 188;

/** What a letter's key gives on another layout. A Russian one keeps the Latin `keyCode`; on AZERTY it moves with the letter. */
export function keyOn(layout: Layout, code: string): { key: string; keyCode: number } | null {
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  const key = letter && CHARACTERS[layout][ROWS.indexOf(letter)];
  if (!key) return null;
  const keyCode =
    key === "," ? COMMA_KEY_CODE : (layout === "russian" ? letter : key).toUpperCase().charCodeAt(0);
  return { key, keyCode };
}

/** The arrow that does a key's job in most games. */
export const ARROW_FOR: Record<string, string> = {
  KeyW: "ArrowUp",
  KeyA: "ArrowLeft",
  KeyS: "ArrowDown",
  KeyD: "ArrowRight",
};
