// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a template's variables

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawnNode } from "../engine/snapshot";
import { click } from "../input/gesture";
import { maskData } from "../secrets/mask";
import { templateOfRun } from "./from-route";
import { templateJsonSchema } from "./json-schema";
import { parseTemplate } from "./parse";
import { RouteRecording } from "./recording";
import { describeErrors } from "./template";
import { planOf, withoutPasswords } from "./variables";
import { writeTemplate } from "./write";

const CLEAN = `name: Guest can play
steps:
  - click_by_text: { text: Play, role: button }
  - set_value: { label: Nickname, value: "ＡＢＣ：007" }
  - press: { key: ArrowRight, hold_ms: 300 }
  - play: {}
`;
const STEPS = [
  { op: "click_by_text", text: "Play", role: "button" },
  { op: "set_value", label: "Nickname", value: "ＡＢＣ：007" },
  { op: "press", key: "ArrowRight", hold_ms: 300 },
  { op: "play" },
];
const errorsIn = (text) => describeErrors(parseTemplate(text).errors);
const read = (text) => parseTemplate(text).template!;

test.each([
  ["clean", CLEAN],
  ["from Windows", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["with tabs", CLEAN.replaceAll("  - ", "\t- ")],
  ["pasted with its fence", `\`\`\`yaml\n${CLEAN}\`\`\``],
  [
    "in other letter cases",
    CLEAN.replace("click_by_text", "clickByText").replace("hold_ms", "Hold-MS").replace("steps", "Steps"),
  ],
  ["with curly quotes", CLEAN.replace('"ＡＢＣ：007"', "“ＡＢＣ：007”").replace("steps:", "steps：")],
  [
    "typed in full width",
    "name：Guest can play\nｓｔｅｐｓ：\n　－　click_by_text：｛text：Play，role：button｝\n　－　set_value：｛label：Nickname、value：＂ＡＢＣ：007＂｝\n　－ press：｛key：ArrowRight，hold_ms：３００｝\n　－ play",
  ],
])("a template %s is read alike", (_, text) => {
  expect(parseTemplate(text)).toMatchObject({
    errors: [],
    template: { name: "Guest can play", steps: STEPS },
  });
});

test("values stay as they were typed", () => {
  const { steps } = read("- set_value: { label: No, value: 007 }\n- expect_text: 1.10");
  expect(steps).toEqual([
    { op: "set_value", label: "No", value: "007" },
    { op: "expect_text", text: "1.10" },
  ]);
});

test.each([
  ["steps:\n  - play\n  - clik_by_text: Play", /^line 3: .*Did you mean "click_by_text"\?$/],
  ["steps:\n  - press:\n      key: A\n      hold: 3", /^line 4: .*Did you mean "hold_ms"\?$/],
  ["stesp:\n  - play", /^line 1: .*Did you mean "steps"\?$/],
  ["- press: {}", /line 1: press needs "key"/],
  ["- press:\n  key: A", /Indent "key" further/],
  ["- set_date: { label: Born, value: 04/02/1990 }", /only one way/],
  ["- set_value: { value: x }", /either label or selector/],
  ["- click: { target: #play }", /line 1/],
  ["- set_value: { label: A, value: ${B} }", /Put a variable in quotes/],
  ["- goto: file:///etc/hosts", /http or https/],
  ["- play\n- play", /line 2: .*only one play/],
  ["steps:\n\t- press:\n\tkey: A", /indented with tabs/],
  ["", /needs "steps"/],
  ["#".repeat(70_000), /longer than the limit/],
  ["[".repeat(5000), /nests deeper/],
  [
    `a: &a [x, x, x, x, x, x, x, x]\nb: &b [${"*a,".repeat(9)}]\nc: &c [${"*b,".repeat(9)}]\nsteps: [${"*c,".repeat(9)}]`,
    /alias/i,
  ],
])("%j is refused with its line and cause", (text, message) => {
  expect(errorsIn(text)).toMatch(message);
});

test.each([
  ["a line separator", "steps：a\u2028b"],
  ["escapes in a quote that is never closed", `steps："${"\\".repeat(200)}`],
  ["doubled quotes in another", `steps：“${"''".repeat(200)}`],
  ["many such quotes", `steps：［${"“,".repeat(2000)}`],
  ["a long gap", `steps：a${" ".repeat(65_000)}b`],
])("full-width text with %s is refused at once", (_, text) => {
  const startedAt = performance.now();
  expect(errorsIn(text)).not.toBe("");
  expect(performance.now() - startedAt).toBeLessThan(2000);
});

test("no text makes the reader throw", () => {
  const pieces = fc.constantFrom(
    "- ",
    "press",
    ": ",
    "：",
    "{",
    "｝",
    "\n",
    "  ",
    '"',
    "“",
    "steps",
    ",",
    "#",
    "&a",
    "*a",
    "[",
    "__proto__",
    "?",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      const { template, errors } = parseTemplate(parts.join(""));
      expect(template === null).toBe(errors.length > 0);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("any text survives being written and read, and being a variable's value", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 40 }), (value) => {
      const step = { op: "set_value", label: "Name", value } as const;
      expect(read(writeTemplate({ steps: [step] })).steps).toEqual([step]);
      expect(
        planOf(read('- set_value: { label: Name, value: "${A}" }'), { values: { A: value } }).steps,
      ).toEqual([step]);
    }),
    { seed: 1 },
  );
});

test("variables have defaults, are not read twice, and are checked once filled", () => {
  const template = read('variables: { KEY: Space }\nsteps: [{ press: "${KEY}" }, { type: "${TEXT}" }]');
  expect(planOf(template, { values: { TEXT: "${KEY}" } }).steps).toMatchObject([
    { key: "Space" },
    { text: "${KEY}" },
  ]);
  expect(() => planOf(template)).toThrow("needs a value for TEXT");
  expect(() => planOf(template, { values: { TEXT: "a", KEY: "Jump" } })).toThrow(/step 1.*not a key/);
});

test("secrets are masked in free text and in addresses, and nowhere else", () => {
  const template = read(
    'secrets: [A]\nsteps: [{ type: "${A}${B}" }, { set_value: { label: Password, value: "p@ss word" } }]',
  );
  const { secrets } = planOf(template, { values: { A: "twin", B: "public" } });
  const data = { method: "twin", text: "twin twins public P@SS WORD", url: "https://twin/?q=p%40ss+word" };
  expect(maskData(data, secrets)).toEqual({
    method: "twin",
    text: "••• twins public •••",
    url: "https://twin/?q=•••",
  });
});

test("two passwords that are written in a template become two variables", () => {
  const template = read(
    "steps: [{ set_value: { label: Password, value: one } }, { set_value: { label: Room PIN, value: two } }]",
  );
  expect(withoutPasswords(template).steps).toMatchObject([
    { value: "${PASSWORD}" },
    { value: "${PASSWORD_2}" },
  ]);
});

test("a password that is written in a template is not kept with it", () => {
  const template = read(
    'variables: { A: one, B: two }\nsteps: [{ set_value: { label: PIN, value: "${A}" } }, { set_value: { label: Password, value: three } }]',
  );
  expect(withoutPasswords(template)).toMatchObject({
    variables: { B: "two" },
    steps: [{ value: "${A}" }, { value: "${PASSWORD}" }],
  });
  expect(JSON.stringify(withoutPasswords(template))).not.toMatch(/one|three/);
});

test("a game's own words never become a variable", () => {
  const [text, point] = ["Play ${TOKEN}", { x: 5, y: 5 }];
  const route = { moves: [{ gesture: click(point, text), frame: 9 }] };
  const found = templateOfRun({ session: { search: { proved: true }, route } } as any, "Rocks")!;
  const recording = new RouteRecording();
  const nodes = [drawnNode("canvas", text, { x: 0, y: 0, width: 90, height: 30 }, 0)];
  recording.before({ type: "click", ...point }, { url: "", nodes }, 0);
  for (const { steps } of [found, recording.template()])
    expect(steps.at(-2)).toEqual({ op: "click", target: "at:5,5" });
});

test("the published schema is this release's", () => {
  expect(JSON.parse(readFileSync("docs/template.schema.json", "utf8"))).toEqual(templateJsonSchema());
});
