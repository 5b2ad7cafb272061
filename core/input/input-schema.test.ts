import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { inputSchemaSchema, parseInputSchema } from "./input-schema";

const inputs = (text: string) => parseInputSchema(text).controls.map(({ input }) => input);

test("reads the full form, whatever its case, byte order mark and line ends", () => {
  const text = "\uFEFFGenre: runner\r\nCONTROLS:\r\n  - { Kind: KEY, Input: space bar, Name: jump }\r\n";
  expect(parseInputSchema(text)).toEqual({
    genre: "runner",
    controls: [{ kind: "key", input: "Space", name: "jump" }],
  });
});

test("reads text pasted from a page, and JSON with comment lines", () => {
  expect(inputs("```yaml\ncontrols:\u00a0[left]\n```")).toEqual(["ArrowLeft"]);
  expect(inputs('// keys\n{ "controls": ["up"] }')).toEqual(["ArrowUp"]);
});

test("gives keys their Playwright names", () => {
  expect(inputs('[left, Arrow Up, W, n, 1, "-", " ", Esc, ctrl, KeyZ, f2, enter key, →]')).toEqual(
    "ArrowLeft ArrowUp KeyW KeyN Digit1 Minus Space Escape ControlLeft KeyZ F2 Enter ArrowRight".split(" "),
  );
});

test("reads the short forms", () => {
  expect(inputs("controls: left, right")).toEqual(["ArrowLeft", "ArrowRight"]);
  expect(inputs("controls: [WASD]")).toEqual(["KeyW", "KeyA", "KeyS", "KeyD"]);
  expect(parseInputSchema('controls:\n  move: [a, d]\n  fire: click\n  click: "#shop"').controls).toEqual([
    { kind: "key", input: "KeyA", name: "move" },
    { kind: "key", input: "KeyD", name: "move" },
    { kind: "click", input: "center", name: "fire" },
    { kind: "click", input: "#shop" },
  ]);
  expect(inputs('- drag: "Offset: 10, -5"\n- touch: Centre')).toEqual(["offset:10,-5", "center"]);
});

test.each([
  ["", /No controls are named/],
  ["controls: [left", /not valid JSON or YAML.*line 1/],
  ["controls: [left, wiggle]", /control 2: "wiggle" is not a key/],
  ["controls: [{ kind: shake, input: x }]", /kind must be one of/],
  ["controls:\n  - click: #board", /in quotes/],
  ['controls: [{ click: "offset:1" }]', /is not a place/],
  ["contrls: [left]", /contrls/],
  ["controls: [{ key: a, input: b }]", /input/],
  ['{"controls": ["a"], "controls": ["b"]}', /unique/],
  ["controls: [a]\nControls: [b]", /given twice/],
  ["controls: [a]\n---\ncontrols: [b]", /not valid JSON or YAML/],
  ["just some words", /expected something like/],
  [`[${"a,".repeat(65)}]`, /more than 64/],
  [" ".repeat(40_000), /longer than the limit/],
  [`a: &a [x]\ncontrols: [${"*a,".repeat(50)}]`, /alias/],
  ["controls: &self [*self]", /cannot be used|alias/],
  ["[".repeat(10_000), /not valid JSON or YAML/],
])("refuses case %# in plain words", (text, message) => {
  expect(() => parseInputSchema(text)).toThrow(message);
});

test("a schema survives being written as JSON or YAML", () => {
  const name = fc.stringMatching(/^[a-z:#'"]{1,12}$/);
  const control = fc.oneof(
    fc.record({ kind: fc.constant("key"), input: fc.constantFrom("KeyN", "Space", "Digit0", "Minus"), name }),
    fc.record({
      kind: fc.constantFrom("click", "move"),
      input: fc.constantFrom("center", "#a > b", "offset:-1,2"),
    }),
  );
  fc.assert(
    fc.property(fc.record({ controls: fc.array(control, { minLength: 1 }) }), (schema) => {
      expect(parseInputSchema(JSON.stringify(schema, null, "\t"))).toEqual(schema);
      expect(parseInputSchema(stringify(schema))).toEqual(schema);
    }),
    { seed: 1 },
  );
});

test("any text gives a valid schema or a plain error", () => {
  const json = fc.jsonValue().map((controls) => JSON.stringify({ controls }));
  fc.assert(
    fc.property(fc.oneof(fc.string(), json), (text) => {
      let schema: unknown;
      try {
        schema = parseInputSchema(text);
      } catch (error) {
        expect((error as Error).message).toMatch(/^(The|No) controls /);
        return;
      }
      expect(inputSchemaSchema.parse(schema)).toEqual(schema);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("expressions may stand alone, one or several", () => {
  expect(parseInputSchema('Progress: game.level\nalways: ["hp >= 0 // never dead", "a?.b"]')).toEqual({
    controls: [],
    progress: ["game.level"],
    always: ["hp >= 0 // never dead", "a?.b"],
  });
});

test.each([
  ["always: hp >=", '"hp >=" in always is not a JavaScript expression: it ends too soon'],
  ["progress: [a, a b]", '"a b" in progress is not a JavaScript expression: Unexpected token at character 3'],
  ['always: "a) + (b"', "is not one JavaScript expression"],
  ['always: "a); (b"', "is not one JavaScript expression"],
  ['always: [""]', "is empty"],
  ["always: [{ a: b }]", "always must be an expression or a list of them"],
  [`always: ${"a".repeat(501)}`, "is longer than 500 characters"],
  [`progress: [${"a,".repeat(17)}]`, "progress has more than 16 expressions"],
  ["always: []", "No controls are named"],
])("refuses the expressions of case %#", (text, message) => {
  expect(() => parseInputSchema(text)).toThrow(message);
});

test("a controls file may be indented with tabs", () => {
  expect(parseInputSchema("controls:\n\t- left\n\t- space")).toEqual(
    parseInputSchema("controls:\n  - left\n  - space"),
  );
});
