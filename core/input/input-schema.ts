import { z } from "zod";
import { CONTROL_KINDS, type ControlKind } from "../evidence/report";
import { CURLY_SELECTOR, hasCurlyQuotes } from "../text/curly-quotes";
import { oneLine } from "../text/text";
import { type Fields, isFields } from "../yaml/fields";
import { dataOf } from "../yaml/read-yaml";
import { tidy } from "../yaml/tidy";
import { expressionFault, MAX_EXPRESSION_LENGTH } from "./expression";
import { keyGroup, keyName } from "./key-names";

/** A control that the user says the game has. */
export interface DeclaredControl {
  kind: ControlKind;
  /** For `key`, a key's name (`ArrowLeft`, `Space`, `KeyA`); otherwise `center`, `offset:x,y` or a selector. */
  input: string;
  /** What it does, such as "jump". */
  name?: string;
}

/** The controls to try first, and words about the game that choose a heuristic. */
export interface InputSchema {
  genre?: string;
  controls: DeclaredControl[];
  /** JavaScript expressions on the game's own state: ones whose new values mean progress, and ones that must never be false. */
  progress?: string[];
  always?: string[];
}

export const MAX_INPUT_SCHEMA_LENGTH = 32_768;
const MAX_CONTROLS = 64;
const MAX_EXPRESSIONS = 16;
const MAX_ALIASES = 20;
const EXAMPLE = "controls: [left, right, space]";

const words = (what: string, limit: number): z.ZodString =>
  z
    .string(`${what} must be text`)
    .max(limit, `${what} is longer than ${limit} characters`)
    .regex(/^[^\p{Cc}]*$/u, `${what} must be one line of text`);

const controlSchema = z
  .strictObject({
    kind: z.enum(CONTROL_KINDS, `kind must be one of ${CONTROL_KINDS.join(", ")}`),
    input: words("input", 200),
    name: words("name", 80).trim().optional(),
  })
  .transform((control, context): DeclaredControl => {
    if (control.kind !== "key" && hasCurlyQuotes(control.input)) {
      context.addIssue({ code: "custom", path: ["input"], message: `the selector ${CURLY_SELECTOR}` });
      return z.NEVER;
    }
    const input = control.kind === "key" ? keyName(control.input) : pointerTarget(control.input);
    if (input) return { ...control, input };
    const expected =
      control.kind === "key"
        ? "a key. Use a name such as left, space, enter or W, one for each control"
        : "a place. Use center, offset:x,y or a CSS selector";
    context.addIssue({ code: "custom", path: ["input"], message: `"${control.input}" is not ${expected}` });
    return z.NEVER;
  });

function expressions(what: string): z.ZodType<string[], string | string[]> {
  const one = z
    .string()
    .trim()
    .superRefine((text, context) => {
      const fault =
        text === ""
          ? "is empty"
          : text.length > MAX_EXPRESSION_LENGTH
            ? `is longer than ${MAX_EXPRESSION_LENGTH} characters`
            : /\p{Cc}/u.test(text)
              ? "must be one line of text"
              : expressionFault(text);
      if (fault) context.addIssue(`"${oneLine(text, 60)}" in ${what} ${fault}`);
    });
  return z
    .union(
      [z.string(), z.array(z.string())],
      `${what} must be an expression or a list of them. Put each in quotes`,
    )
    .transform((given) => [given].flat())
    .pipe(z.array(one).max(MAX_EXPRESSIONS, `${what} has more than ${MAX_EXPRESSIONS} expressions`));
}

type WrittenSchema = Partial<
  Omit<InputSchema, "progress" | "always"> & Record<"progress" | "always", string | string[]>
>;

/** Checks an input schema, and gives keys their Playwright names. */
export const inputSchemaSchema: z.ZodType<InputSchema, WrittenSchema> = z.strictObject(
  {
    genre: words("genre", 200).trim().optional(),
    controls: z
      .array(controlSchema, `controls must be a list, as in "${EXAMPLE}"`)
      .max(MAX_CONTROLS, `there are more than ${MAX_CONTROLS} controls`)
      .default([]),
    progress: expressions("progress").optional(),
    always: expressions("always").optional(),
  },
  { error: (issue) => (issue.code === "invalid_type" ? `expected something like "${EXAMPLE}"` : undefined) },
);

/** Reads an input schema written as JSON or YAML, short forms included. Throws in plain words. */
export function parseInputSchema(text: string): InputSchema {
  if (text.length > MAX_INPUT_SCHEMA_LENGTH) {
    throw new Error(`The controls are longer than the limit of ${MAX_INPUT_SCHEMA_LENGTH} characters.`);
  }
  const result = inputSchemaSchema.safeParse(expandSchema(readData(text)));
  if (!result.success) {
    const problems = result.error.issues.slice(0, 3).map(({ path, message }) => {
      return path[0] === "controls" && typeof path[1] === "number"
        ? `control ${path[1] + 1}: ${message}`
        : message;
    });
    throw new Error(`The controls cannot be used: ${problems.join("; ")}.`);
  }
  const { controls, genre, progress = [], always = [] } = result.data;
  if (controls.length + progress.length + always.length === 0 && !genre) {
    throw new Error(`No controls are named. Write something like "${EXAMPLE}".`);
  }
  return result.data;
}

function pointerTarget(text: string): string | null {
  const target = text.trim();
  if (/^(center|centre|middle)$/i.test(target)) return "center";
  if (!/^offset\b\s*[:=(\d -]/i.test(target)) return target || null;
  const [, x, y] = /^offset\s*:\s*([+-]?\d{1,5})\s*,\s*([+-]?\d{1,5})$/i.exec(target) ?? [];
  return x && y ? `offset:${Number(x)},${Number(y)}` : null;
}

/** YAML reads JSON too, and unlike `JSON.parse` it objects to a field given twice. */
function readData(text: string): unknown {
  try {
    return (
      dataOf(
        tidy(text)
          .replaceAll("\u00a0", " ")
          .replace(/^ *\/\/.*$/gm, ""),
        MAX_ALIASES,
      ) ?? []
    );
  } catch (error) {
    throw new Error(`The controls are not valid JSON or YAML: ${(error as Error).message}.`);
  }
}

const asText = (value: unknown): unknown => (typeof value === "number" ? String(value) : value);

function lowerCaseFields(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [name.trim().toLowerCase(), value] as const);
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
  if (twice) throw new Error(`The controls cannot be used: "${twice[0]}" is given twice.`);
  return Object.fromEntries(entries);
}

/** Rewrites short forms in full. What it does not recognise it leaves for the schema to refuse. */
function expandSchema(value: unknown): unknown {
  if (Array.isArray(value)) return expandSchema({ controls: value });
  if (!isFields(value)) return value;
  const { controls, genre, progress, always, ...unknown } = lowerCaseFields(value);
  const given = Object.entries({ genre, progress, always }).filter(([, field]) => field != null);
  return { ...unknown, ...Object.fromEntries(given), controls: expandControls(controls ?? []) };
}

function expandControls(controls: unknown): unknown {
  if (Array.isArray(controls)) return controls.flatMap((control) => expandControl(control));
  if (typeof controls === "string") return controls.split(",").flatMap((key) => expandControl(key.trim()));
  if (!isFields(controls)) return controls;
  return Object.entries(controls).flatMap(([name, inputs]) =>
    [inputs].flat().flatMap((input) =>
      // "click: center" is a click, but "move: arrows" names what the keys do.
      /^(click|drag|touch)$/i.test(name) ? expandControl({ [name]: input }) : expandControl(input, name),
    ),
  );
}

function expandControl(control: unknown, listedName?: string): unknown[] {
  const fields = isFields(control) ? lowerCaseFields(control) : bareControl(asText(control));
  const shortKind = "kind" in fields ? undefined : CONTROL_KINDS.find((kind) => kind in fields);
  const { [shortKind ?? "input"]: given, kind: givenKind, name: givenName, ...unknown } = fields;
  const kind =
    shortKind ?? (typeof givenKind === "string" ? givenKind.trim().toLowerCase() : (givenKind ?? "key"));
  if (shortKind && "input" in fields) {
    throw new Error(`The controls cannot be used: a control has both "${shortKind}" and "input". Keep one.`);
  }
  if (given === null) {
    throw new Error(
      'The controls cannot be used: a control has no input. Put a selector in quotes: "#board".',
    );
  }
  const name = asText(givenName ?? listedName);
  const input = asText(given ?? (kind === "key" ? undefined : "center"));
  const inputs = (kind === "key" && typeof input === "string" && keyGroup(input)) || [input];
  return inputs.map((one) => ({ ...unknown, kind, input: one, ...(name === undefined ? {} : { name }) }));
}

function bareControl(value: unknown): Fields {
  const word = typeof value === "string" ? value.trim().toLowerCase() : null;
  const kind = CONTROL_KINDS.find((candidate) => candidate !== "key" && candidate === word);
  return kind ? { kind } : { input: value };
}
