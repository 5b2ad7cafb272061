import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { templateJsonSchema } from "@/core/template/json-schema";

interface Node {
  description?: string;
  type?: unknown;
  enum?: unknown[];
  properties?: Record<string, Node>;
  items?: Node;
  anyOf?: Node[];
}

const SCHEMA = templateJsonSchema() as Node;
const STEP_FORMS = SCHEMA.properties?.steps?.items?.anyOf?.[0]?.properties ?? {};

function namesIn(properties: Record<string, Node> = {}): Completion[] {
  return Object.entries(properties)
    .filter(([name]) => name !== "$schema")
    .map(([label, { description }]) => ({ label, apply: `${label}: `, detail: description }));
}

function valuesOf(node: Node | undefined): Completion[] {
  const values = node?.type === "boolean" ? [true, false] : (node?.enum ?? []);
  return values.map((value) => ({ label: String(value) }));
}

/** What may be written after `before`. It reads lines, not a syntax tree, since half-typed YAML has none. */
export function choicesAfter(before: string): Completion[] {
  const lines = before.split("\n");
  const line = lines.pop() ?? "";
  if (line === "") return namesIn(SCHEMA.properties);
  if (/^\s*- +$/.test(line)) {
    const section = lines.findLast((earlier) => /^\w/.test(earlier));
    return !section || section.startsWith("steps") ? namesIn(STEP_FORMS) : [];
  }
  const start = [...lines, line].findLastIndex((earlier) => /^(\s*- |\w)/.test(earlier));
  const step = [...lines, line].slice(start);
  const op = /^\s*- +(\w+):/.exec(step[0] ?? "")?.[1] ?? "";
  const args = Object.hasOwn(STEP_FORMS, op) ? STEP_FORMS[op]?.anyOf?.[0]?.properties : undefined;
  const bare = step.join("\n").replace(/"(?:\\.|[^"\\\n])*"/g, "x");
  const depth = bare.split("{").length - bare.split("}").length;
  const indents = step
    .slice(1)
    .filter(Boolean)
    .map((inner) => inner.search(/\S|$/));
  // Deeper than the arguments are a workflow's own field names.
  const level = depth + Number(indents.length > 0 && depth > 0 && !step[0]?.includes("{"));
  if (!args || bare.includes('"') || level > 1 || (indents.at(-1) ?? 0) > (indents[0] ?? 0)) return [];
  const named = /(\w+): +$/.exec(line)?.[1];
  if (named) return valuesOf(args[named]);
  const startsName = /^\s+$/.test(line) || (depth === 1 && /[{,]\s*$/.test(line));
  return startsName ? namesIn(args).filter(({ label }) => !new RegExp(`\\b${label}:`).test(bare)) : [];
}

export function completeTemplate(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.text === "" && !context.explicit)) return null;
  return { from: word.from, options: choicesAfter(context.state.sliceDoc(0, word.from)), validFor: /^\w*$/ };
}
