import { expect, test } from "vitest";
import { HOST_PROFILE } from "../hosts/profile";
import { parseSettings } from "./parse-settings";

const settings = HOST_PROFILE.parse({
  https: false,
  encodings: "by-content",
  missing: 403,
  frame: { allow: "midi" },
});

test.each([
  '{"https": false, "encodings": "by-content", "missing": "403", "frame": {"allow": "midi"}}',
  "\uFEFFHTTPS: No\r\nEncodings: By content\r\nMissing: 403\r\nFrame:\r\n\tallow: midi\r\n",
  "```yaml\nhttps: off\nencodings: by_content\nmissing: 403\nframe: { allow: midi }\n```",
  "https：false\nencodings:\u00a0by-content\nmissing：４０３\nframe：｛allow：“midi”｝",
])("a host profile is read as it is typed: %j", (text) => {
  expect(parseSettings(text, HOST_PROFILE)).toEqual({ settings });
});

test.each([
  ["# nothing", /^is empty/],
  ["name: [", /^is not YAML or JSON.*line 1/],
  ["path: games\nmissing: 500", /path: must begin.*missing: must be 200/],
  ["remarks: none", /"remarks"/],
  ["#".repeat(70_000), /^is longer/],
])("a fault names its cause: %#", (text, words) => {
  expect(parseSettings(text, HOST_PROFILE)).toEqual({ fault: expect.stringMatching(words) });
});

test("aliases that would expand to a billion values are refused", () => {
  const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(10)}]`);
  expect(parseSettings(["a0: &a0 x", ...levels].join("\n"), HOST_PROFILE).fault).toMatch(/alias/i);
});
