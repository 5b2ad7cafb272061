import { closest, distance } from "fastest-levenshtein";
import { type Document, isCollection, isMap, isNode, isScalar } from "yaml";
import type { z } from "zod";
import { CURLY_SELECTOR, hasCurlyQuotes } from "../text/curly-quotes";
import { canonical, type Fields, isFields } from "../yaml/fields";
import { readYaml, valuesOf } from "../yaml/read-yaml";
import { narrowPunctuation, tidy } from "../yaml/tidy";
import { type InteractionStep, missingFrom, OPS, type Op, SHORTHANDS, STEPS } from "./steps";
import { HEADING, MAX_STEPS, MAX_TEMPLATE_LENGTH, type Template, type TemplateError } from "./template";

const MAX_ALIASES = 50;
const MAX_ERRORS = 20;
const MAX_NESTING = 20;
const SELECTOR_PATHS = [
  ["selector"],
  ["target"],
  ["fallback", "selector"],
  ["selector_on", "desktop"],
  ["selector_on", "mobile"],
];

type Path = PropertyKey[];
interface Problem {
  path: Path;
  message: string;
}

export type ParsedTemplate =
  | {
      template: Template;
      /** What was read: the text given, tidied. */
      source: string;
      errors: [];
    }
  | { template: null; errors: TemplateError[] };

function unknownName(name: string, what: string, known: string[]): string {
  const guess =
    known.find((other) => name.length > 2 && other.startsWith(`${name}_`)) ?? closest(name, known);
  const isClose = guess.startsWith(name) || distance(name, guess) <= Math.max(2, name.length / 3);
  return `"${name.slice(0, 60)}" is not ${what}. ${isClose ? `Did you mean "${guess}"?` : `Use one of: ${known.join(", ")}.`}`;
}

function check<Schema extends z.ZodObject>(
  schema: Schema,
  given: Fields,
  { path, subject, others = [] }: { path: Path; subject: string; others?: string[] },
  problems: Problem[],
): z.output<Schema> | null {
  const names = Object.keys(given).map(canonical);
  const fields = Object.fromEntries(Object.values(given).map((value, index) => [names[index], value]));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) problems.push({ path: [...path, twice], message: `"${twice}" is given twice.` });
  const result = schema.safeParse(fields);
  const unknown = names.filter((name) => !Object.hasOwn(schema.shape, name));
  for (const name of unknown) {
    const message = unknownName(name, `part of ${subject}`, [...Object.keys(schema.shape), ...others]);
    problems.push({ path: [...path, name], message });
  }
  for (const issue of result.error?.issues ?? []) {
    const name = String(issue.path[0]);
    const isAbsent = !Object.hasOwn(fields, name);
    // A misspelt name is why the right one is absent.
    if ((issue.code === "unrecognized_keys" && issue.path.length === 0) || (isAbsent && unknown.length > 0))
      continue;
    const rule = issue.code === "invalid_key" ? `has a name that ${issue.issues[0]?.message}` : issue.message;
    problems.push({
      path: [...path, ...issue.path],
      message: isAbsent ? `${subject} needs "${name}".` : `"${name}" ${rule}.`,
    });
  }
  return result.data ?? null;
}

function readStep(item: unknown, path: Path, problems: Problem[]): InteractionStep[] {
  const entries = isFields(item)
    ? Object.entries(item)
    : typeof item === "string"
      ? [[item, ""] as const]
      : [];
  const [name, given] = entries[0] ?? [];
  if (!name || entries.length > 1) {
    const advice = name
      ? `Indent "${entries[1]?.[0]}" further, under "${name}", or start a new step with "- ".`
      : 'Write it as "- press: Space".';
    problems.push({ path, message: `A step has one name. ${advice}` });
    return [];
  }
  const op = canonical(name) as Op;
  if (!OPS.includes(op)) {
    problems.push({ path, message: unknownName(op, "a step", OPS) });
    return [];
  }
  const shorthand = SHORTHANDS[op];
  const fields = isFields(given) ? given : !given ? {} : shorthand ? { [shorthand]: given } : null;
  if (!fields)
    problems.push({ path, message: `${op} takes named arguments, as in "${op}: { name: value }".` });
  const args = fields && check(STEPS[op], fields, { path: [...path, op], subject: op }, problems);
  if (!args) return [];
  const step = { op, ...args } as InteractionStep;
  const missing = missingFrom(step);
  if (missing) problems.push({ path, message: `${op} ${missing}.` });
  return [step];
}

function readTemplate(value: unknown, problems: Problem[]): Template {
  const entries = Object.entries(isFields(value) ? value : { steps: value });
  const items = entries.find(([name]) => canonical(name) === "steps")?.[1];
  const rest = Object.fromEntries(entries.filter(([name]) => !/^(steps|\$schema)$/.test(canonical(name))));
  const heading = check(HEADING, rest, { path: [], subject: "a template", others: ["steps"] }, problems);
  const path = isFields(value) ? ["steps"] : [];
  if (!Array.isArray(items) || items.length === 0 || items.length > MAX_STEPS) {
    const message = `A template needs "steps": a list of 1 to ${MAX_STEPS}, each on a line that starts with "- ".`;
    if (problems.length === 0) problems.push({ path, message });
    return { steps: [] };
  }
  const read = items.map((item, index) => readStep(item, [...path, index], problems));
  const plays = read.flatMap(([step], index) => (step?.op === "play" ? [index] : []));
  if (plays[1])
    problems.push({ path: [...path, plays[1]], message: "A template can have only one play step." });
  return { ...heading, steps: read.flat() };
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    const pair =
      isMap(node) &&
      node.items.find(({ key }) => isScalar(key) && canonical(String(key.value)) === canonical(part));
    const start = pair ? pair.key : isCollection(node) && typeof part === "number" && node.items[part];
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}

function parseSource(source: string): ParsedTemplate {
  const { document, fault, faultAt } = readYaml(source, "failsafe");
  if (fault) {
    const advice = /^[^"']*\$\{/.test(source.split("\n")[fault.line - 1] ?? "")
      ? " Put a variable in quotes."
      : "";
    return { template: null, errors: [{ ...fault, message: `${fault.message}.${advice}` }] };
  }
  const problems: Problem[] = [];
  try {
    const template = readTemplate(valuesOf(document, MAX_ALIASES), problems);
    if (problems.length === 0) return { template, source, errors: [] };
  } catch (error) {
    problems.push({ path: [], message: `${(error as Error).message}.` });
  }
  const errors = problems
    .slice(0, MAX_ERRORS)
    .map(({ path, message }) => faultAt(offsetOf(document, path), message));
  return { template: null, errors: errors.sort((a, b) => a.line - b.line) };
}

/** The paths, within a step, of its selectors that have curly quotes. */
function curlySelectors(step: InteractionStep): Path[] {
  const paths = step.op === "drag" ? [["from"], ["to"]] : SELECTOR_PATHS;
  return paths.filter((path) => {
    const value = path.reduce<unknown>((within, name) => isFields(within) && within[name], step);
    return typeof value === "string" && hasCurlyQuotes(value);
  });
}

/** Reads a template that someone gives, as YAML or JSON. Never throws. */
export function parseTemplate(text: string): ParsedTemplate {
  const parsed = parseStoredTemplate(text);
  if (!parsed.template) return parsed;
  const paths = parsed.template.steps.flatMap((step, index) =>
    curlySelectors(step).map((path) => [index, step.op, ...path]),
  );
  if (paths.length === 0) return parsed;
  const { document, faultAt } = readYaml(parsed.source, "failsafe");
  const top = isMap(document.contents) ? ["steps"] : [];
  const errors = paths
    .slice(0, MAX_ERRORS)
    .map((path) => faultAt(offsetOf(document, [...top, ...path]), `This selector ${CURLY_SELECTOR}.`));
  return { template: null, errors };
}

/** For a text that has been accepted before. A selector that can match nothing fails only its own step. */
export function parseStoredTemplate(text: string): ParsedTemplate {
  const refusal =
    text.length > MAX_TEMPLATE_LENGTH
      ? `The template is longer than the limit of ${MAX_TEMPLATE_LENGTH} characters.`
      : new RegExp(`([[{]\\s*|- ){${MAX_NESTING}}`).test(text) &&
        `The template nests deeper than ${MAX_NESTING} levels.`;
  if (refusal) return { template: null, errors: [{ line: 1, column: 1, message: refusal }] };
  const source = tidy(text);
  const plain = parseSource(source);
  if (plain.template) return plain;
  // Only a text that cannot be read as it stands is changed, so full-width text in a value is safe.
  const narrowed = narrowPunctuation(source);
  const result = narrowed === source ? plain : parseSource(narrowed);
  if (result.template || !/^ *\t/m.test(text)) return result;
  const advice = " This file is indented with tabs, each read as two spaces. Indent it with spaces.";
  return {
    template: null,
    errors: result.errors.map((error) => ({ ...error, message: error.message + advice })),
  };
}
