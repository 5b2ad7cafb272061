/** The WebDriver standard names each key that types nothing by a code point of its own. */
const NAMED: Record<string, string> = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  "\n": "\uE006",
  NumpadEnter: "\uE007",
  Shift: "\uE008",
  Control: "\uE009",
  ControlOrMeta: "\uE009",
  Alt: "\uE00A",
  Pause: "\uE00B",
  Escape: "\uE00C",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Insert: "\uE016",
  Delete: "\uE017",
  NumpadMultiply: "\uE024",
  NumpadAdd: "\uE025",
  NumpadSubtract: "\uE027",
  NumpadDecimal: "\uE028",
  NumpadDivide: "\uE029",
  Meta: "\uE03D",
  ShiftRight: "\uE050",
  ControlRight: "\uE051",
  AltRight: "\uE052",
  MetaRight: "\uE053",
  Space: " ",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};
const FIRST_OF = { Numpad: 0xe01a, F: 0xe030 };

/** A timeline's name for a key, as WebDriver takes it. */
export function keyValue(key: string): string {
  const named = NAMED[key] ?? NAMED[key.replace(/^(Shift|Control|Alt|Meta)Left$/, "$1")];
  const [, row, number] = /^(Numpad|F)(\d+)$/.exec(key) ?? [];
  if (row) return String.fromCharCode(FIRST_OF[row as keyof typeof FIRST_OF] + Number(number));
  const value = named ?? /^(?:Key|Digit)(.)$/.exec(key)?.[1]?.toLowerCase() ?? key;
  if ([...value].length > 1) throw new Error(`This browser has no key "${key}".`);
  return value;
}
