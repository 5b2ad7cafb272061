import { expect, test } from "vitest";
import { decodeText } from "./decode-text";

const LEGACY = [
  ["shift_jis", "8a4a8e6e", "開始"],
  ["gb18030", "bfaacabcd3cecfb7", "开始游戏"],
  ["euc-kr", "bdc3c0db8c63", "시작똠"],
  ["windows-1250", "a3f364bf", "Łódż"],
  ["windows-1254", "4261fe6c61", "Başla"],
  ["windows-1252", "426f629273203580", "Bob’s 5€"],
];

test("reads UTF-8, and what a byte order mark names", () => {
  const utf16 = Buffer.from("\ufeff開始 Café", "utf16le");
  for (const form of [
    Buffer.from("開始 Café"),
    Buffer.from("\ufeff開始 Café"),
    utf16,
    Buffer.from(utf16).swap16(),
  ])
    expect(decodeText(form)).toBe("開始 Café");
  expect(decodeText(utf16, "windows-1252")).toBe("開始 Café");
});

test.each(LEGACY)("%s is refused unless it is named", (encoding, hex, text) => {
  expect(() => decodeText(Buffer.from(hex, "hex"))).toThrow(
    /not valid UTF-8.*"ANSI".*Save it again as UTF-8/,
  );
  expect(decodeText(Buffer.from(hex, "hex"), encoding)).toBe(text);
});

test("text that is not in the named encoding is refused, and so is UTF-16 with no mark", () => {
  expect(() => decodeText(Buffer.from("8a", "hex"), "shift_jis")).toThrow("not valid SHIFT_JIS");
  expect(() => decodeText(Buffer.from("steps:", "utf16le"))).toThrow("UTF-16 with no byte order mark");
});
