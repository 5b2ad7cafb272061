import { z } from "zod";
import { WORKFLOW_PROFILES } from "../engine/workflow-profiles";
import { address, anyText, count, date, flag, key, number, oneOf, place, quantity, words } from "./fields";
import { scriptFault } from "./script";

const MAX_MS = 300_000;
const LARGE = 1e15;
export const CLICK_ROLES = [
  "button",
  "link",
  "tab",
  "menuitem",
  "option",
  "checkbox",
  "radio",
  "switch",
] as const;

const common = {
  timeout_ms: count(1, MAX_MS).optional().describe("How long the step may wait for the page."),
  retries: count(0, 3).optional().describe("Further tries, where trying again is safe."),
  optional: flag.optional().describe("Skip the step if what it needs never shows."),
};
const FALLBACK = z.strictObject(
  {
    goal: words.optional().describe("What the step is for, in words."),
    synonyms: z.array(words, "must list texts").max(50, "has over 50 synonyms").optional(),
    role: oneOf(CLICK_ROLES).optional(),
    selector: words.optional(),
    attempts: count(1, 5).optional().describe("How many times to look, a second apart."),
  },
  "takes goal, synonyms, role, selector and attempts",
);
export type Fallback = z.output<typeof FALLBACK>;

const otherwise = {
  fallback: FALLBACK.optional().describe("What else to look for, if the target never shows."),
  selector_on: z
    .strictObject({ desktop: words.optional(), mobile: words.optional() }, "takes desktop and mobile")
    .optional()
    .describe("A selector to use in its place, on one device profile."),
};
const labelled = {
  label: words.optional().describe("The field's label, as a player reads it."),
  selector: words.optional().describe("A CSS selector, in place of a label."),
};
const field = { ...labelled, ...otherwise };
const verify = flag.optional().describe("False if the page shows no sign of the click.");
const script = words.superRefine((text, context) => {
  const fault = context.issues.length === 0 && scriptFault(text);
  if (fault) context.addIssue(fault);
});
const named = z.record(words, anyText, "must list names with their values");

function step<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
): z.ZodObject<Shape & typeof common, z.core.$strict> {
  return z.strictObject({ ...shape, ...common }).describe(description) as never;
}

/** Each step's arguments, by its name. */
export const STEPS = {
  goto: step("Open an address.", { url: address }),
  click_by_text: step("Click what shows this text, in the page or on a canvas.", {
    text: words,
    role: oneOf(CLICK_ROLES).optional(),
    verify,
    ...otherwise,
  }),
  click: step("Click a place or a selector's element.", { target: place, verify, ...otherwise }),
  dismiss: step("Close a dialog, if it shows.", {
    text: words.describe("The button that closes it."),
    dialog: words.optional().describe("Words that only this dialog has."),
  }),
  drag: step("Drag from one place to another.", { from: place, to: place }),
  press: step("Press a key.", { key, hold_ms: count(1, 60_000).optional() }),
  type: step("Type text, wherever the keys now go.", { text: words }),
  scroll: step("Scroll the open dialog or list, or else the page.", {
    to: words.optional().describe("Scroll until this text is in view."),
    direction: oneOf(["down", "up"]).optional(),
    pixels: count(1, 100_000).optional(),
    fallback: otherwise.fallback,
  }),
  wait: step("Let time pass.", { ms: count(1, MAX_MS) }),
  wait_for_element: step("Wait until a selector's element is visible.", { selector: words, ...otherwise }),
  set_value: step("Fill a text field, or tick a box.", { ...field, value: anyText }),
  set_number: step("Set a number field, slider or stepper.", {
    ...field,
    value: quantity,
    tolerance: number(0, LARGE).optional(),
  }),
  set_date: step("Set a date field or picker.", { ...field, value: date }),
  choose_option: step("Choose from a list, a combo box or radio buttons.", { ...field, option: words }),
  submit: step("Send the form that was filled last.", { text: words.optional(), verify, ...otherwise }),
  confirm: step("Click the button that accepts a dialog or a choice.", {
    text: words.optional(),
    verify,
    ...otherwise,
  }),
  screenshot: step("Add a picture to the report.", { name: words.optional() }),
  expect_text: step("Fail unless this text shows.", {
    text: words,
    absent: flag.optional().describe("Fail unless it goes away."),
  }),
  expect_number: step("Fail unless the number by this label is in range.", {
    ...labelled,
    equals: number(-LARGE, LARGE).optional(),
    min: number(-LARGE, LARGE).optional(),
    max: number(-LARGE, LARGE).optional(),
    tolerance: number(0, LARGE).optional(),
  }),
  expect_js: step("Fail unless this JavaScript expression on the game's own state becomes true.", {
    expression: script.describe(
      "It is evaluated in the global scope of each frame. A variable in it is text.",
    ),
  }),
  expect_visual: step(
    "Ask a vision model about the frame. A no is a warning, and never makes a game broken.",
    {
      question: words.describe("A question whose answer should be yes, or a statement that should hold."),
    },
  ),
  workflow: step("Find a form's fields, fill them, send it, and note its results.", {
    goal: oneOf([
      "fill_and_submit",
      ...(Object.keys(WORKFLOW_PROFILES) as ["login", "age_gate", "flight_search"]),
    ]),
    profile: oneOf(Object.keys(WORKFLOW_PROFILES) as ["login", "age_gate", "flight_search"]).optional(),
    fields: named.optional(),
    constraints: named
      .optional()
      .describe("Set if the form has them. max_price and min_price filter the results."),
    max_steps: count(1, 100).optional(),
    max_retries: count(0, 3).optional(),
  }),
  play: step("Find the controls and play, from here.", {
    goal: words.optional().describe("What a vision model should then achieve, in plain words."),
  }),
};

export type Op = keyof typeof STEPS;
export const OPS = Object.keys(STEPS) as Op[];

/** In a plan, an expression's variables stay apart from its code. */
type Planned<Name extends Op> = Name extends "expect_js" ? { values?: Record<string, string> } : unknown;

/** One step, as plain data. */
export type InteractionStep<Name extends Op = Op> = {
  [One in Name]: { op: One } & z.output<(typeof STEPS)[One]> & Planned<One>;
}[Name];

/** The argument that a step written as `- press: Space` gives. */
export const SHORTHANDS: Partial<Record<Op, string>> = {
  goto: "url",
  click_by_text: "text",
  click: "target",
  dismiss: "text",
  press: "key",
  type: "text",
  scroll: "direction",
  wait: "ms",
  wait_for_element: "selector",
  submit: "text",
  confirm: "text",
  screenshot: "name",
  expect_text: "text",
  expect_js: "expression",
  expect_visual: "question",
  play: "goal",
};

/** What a step lacks that no single argument's rule can see. */
export function missingFrom(step: InteractionStep): string | null {
  const namesField = "label" in STEPS[step.op].shape;
  if (namesField && Number("label" in step) + Number("selector" in step) !== 1)
    return "needs either label or selector";
  if (step.op === "expect_number" && [step.equals, step.min, step.max].every((bound) => bound === undefined))
    return "needs equals, min or max";
  return null;
}
