import { expect, test } from "vitest";
import { parseInputSchema } from "../input/input-schema";
import { parseStoredTemplate, parseTemplate } from "../template/parse";

test.each([
  "click: “#play”",
  "click: ‘div #play’",
  "wait_for_element: button[name=“go”]",
  "set_value: { selector: „.name“, value: a }",
  "drag: { from: center, to: “.bin” }",
  "click_by_text: { text: Play, fallback: { selector: “.go” } }",
  "click_by_text: { text: Play, selector_on: { mobile: “.go” } }",
])("a template's `%s` is refused by its line, and still opens if it is stored", (step) => {
  const text = `steps:\n  - press: Space\n  - ${step}\n`;
  expect(parseTemplate(text).errors).toMatchObject([
    { line: 3, message: expect.stringContaining("curly quotes") },
  ]);
  expect(parseStoredTemplate(text).template?.steps).toHaveLength(2);
});

test("curly quotes in a text are left alone", () => {
  const text = `- click: '[title="say=“Bob’s”"]'\n- scroll: { to: “Terms” }\n`;
  expect(parseTemplate(text).template?.steps).toMatchObject([
    { target: '[title="say=“Bob’s”"]' },
    { to: "“Terms”" },
  ]);
});

test("a control's selector is refused too", () => {
  expect(() => parseInputSchema("controls:\n  - click: “#shop”")).toThrow(/control 1: .*curly quotes/);
});
