const SPELLINGS: Record<string, string[]> = {
  ArrowLeft: ["left", "leftarrow", "cursorleft", "←"],
  ArrowRight: ["right", "rightarrow", "cursorright", "→"],
  ArrowUp: ["up", "uparrow", "cursorup", "↑"],
  ArrowDown: ["down", "downarrow", "cursordown", "↓"],
  Space: ["spacebar", "␣"],
  Enter: ["return", "↵", "⏎"],
  Escape: ["esc"],
  Tab: [],
  Backspace: [],
  Delete: ["del"],
  Insert: ["ins"],
  Home: [],
  End: [],
  PageUp: ["pgup"],
  PageDown: ["pgdn"],
  CapsLock: [],
  ShiftLeft: ["shift", "leftshift", "lshift"],
  ShiftRight: ["rightshift", "rshift"],
  ControlLeft: ["control", "ctrl", "leftcontrol", "leftctrl", "lctrl"],
  ControlRight: ["rightcontrol", "rightctrl", "rctrl"],
  AltLeft: ["alt", "option", "leftalt"],
  AltRight: ["rightalt"],
  MetaLeft: ["meta", "cmd", "command"],
  NumpadEnter: [],
  NumpadAdd: [],
  NumpadSubtract: [],
  Comma: [","],
  Period: [".", "dot"],
  Slash: ["/"],
  Backslash: ["\\"],
  Semicolon: [";"],
  Quote: ["'"],
  Backquote: ["`", "backtick"],
  Minus: ["-"],
  Equal: ["=", "equals"],
  BracketLeft: ["["],
  BracketRight: ["]"],
};

const KEY_BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([key, others]) =>
    [key.toLowerCase(), ...others].map((spelling) => [spelling, key] as const),
  ),
);

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const KEY_GROUPS = new Map([
  ["arrows", ARROWS],
  ["arrowkeys", ARROWS],
  ["cursorkeys", ARROWS],
  ["wasd", ["KeyW", "KeyA", "KeyS", "KeyD"]],
]);

const squeeze = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, "");

/** Playwright's name for a key as people write it (`left`, `Space bar`, `W`), or null. */
export function keyName(text: string): string | null {
  if (text === " ") return "Space";
  const spelling = text.trim() === "-" ? "-" : squeeze(text).replace(/(?<=.)key$/, "");
  const [, letter] = /^(?:key)?([a-z])$/.exec(spelling) ?? [];
  if (letter) return `Key${letter.toUpperCase()}`;
  const [, prefix, digit] = /^(key|digit|numpad)?(\d)$/.exec(spelling) ?? [];
  if (digit) return `${prefix === "numpad" ? "Numpad" : "Digit"}${digit}`;
  if (/^f([1-9]|1[0-2])$/.test(spelling)) return spelling.toUpperCase();
  return KEY_BY_SPELLING.get(spelling) ?? null;
}

/** The keys that a word such as `arrows` or `WASD` stands for, or null. */
export function keyGroup(text: string): string[] | null {
  return KEY_GROUPS.get(squeeze(text)) ?? null;
}
