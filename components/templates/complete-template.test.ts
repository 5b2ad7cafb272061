import { expect, test } from "vitest";
import { OPS } from "@/core/template/steps";
import { choicesAfter } from "./complete-template";

const labels = (before: string) => choicesAfter(before).map(({ label }) => label);
const COMMON = ["timeout_ms", "retries", "optional"];

test.each([
  ["steps:\n  - ", OPS],
  ["steps:\n  - press: { ", ["key", "hold_ms", ...COMMON]],
  ['steps:\n  - press: { key: "{", ', ["hold_ms", ...COMMON]],
  ["steps:\n  - play: {}\n  - press:\n      key: W\n      ", ["hold_ms", ...COMMON]],
  ["steps:\n  - scroll: { direction: ", ["down", "up"]],
  ["steps:\n  - press:\n      optional: ", ["true", "false"]],
  ["secrets:\n  - ", []],
  ['steps:\n  - click_by_text: { text: "Yes, ', []],
  ["steps:\n  - click_by_text: Yes, ", []],
  ["steps:\n  - workflow:\n      fields: { ", []],
  ["steps:\n  - workflow:\n      fields:\n        ", []],
  ["steps:\n  - constructor: { ", []],
])("what may follow %j", (before, expected) => expect(labels(before)).toEqual(expected));

test("a line's start offers the heading", () => expect(labels("name: A\n")).toContain("steps"));
