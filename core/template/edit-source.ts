import { isMap, isNode, isScalar, isSeq, type Pair, parseDocument, stringify, type YAMLMap } from "yaml";
import { isSameData } from "../values/same-data";
import { canonical } from "../yaml/fields";
import { parseStoredTemplate } from "./parse";
import type { InteractionStep } from "./steps";

type Arguments = Partial<Record<string, unknown>>;

/** One change to the list of steps. An argument that is set to `undefined` is taken out. */
export type SourceEdit =
  | { index: number; set: Arguments }
  | { index: number; insert: InteractionStep }
  | { index: number; remove: true };

function startOf(node: unknown): number {
  return isNode(node) ? (node.range?.[0] ?? 0) : 0;
}

/** Cuts and adds characters, where writing the document out again would change its layout. */
class Source {
  readonly items: unknown[];
  private readonly isFlowList: boolean;
  private readonly isJson: boolean;

  constructor(readonly text: string) {
    const { contents } = parseDocument(text, { schema: "failsafe", logLevel: "error" });
    const list = isMap(contents) ? pairOf(contents, "steps")?.value : contents;
    this.items = isSeq(list) ? list.items : [];
    this.isFlowList = isSeq(list) && Boolean(list.flow);
    this.isJson = /^\s*[{[]\s*["{]/.test(text);
  }

  private endOf(node: unknown): number {
    const last = isMap(node) && !node.flow && node.items.at(-1);
    if (last) return this.endOf(last.value ?? last.key);
    if (isSeq(node) && !node.flow) return this.endOf(node.items.at(-1));
    return this.text.slice(0, isNode(node) ? node.range?.[1] : 0).trimEnd().length;
  }

  private lineStart(at: number): number {
    return this.text.lastIndexOf("\n", at - 1) + 1;
  }

  private lineEnd(at: number): number {
    return `${this.text}\n`.indexOf("\n", at);
  }

  private splice(from: number, to: number, added = ""): string {
    return this.text.slice(0, from) + added + this.text.slice(to);
  }

  private written(value: unknown, like?: unknown): string {
    const isQuoted = isScalar(like) && like.type === "QUOTE_DOUBLE" && typeof value === "string";
    if (this.isJson || isQuoted) return JSON.stringify(value);
    const options = { collectionStyle: "flow", lineWidth: 0, blockQuote: false } as const;
    // Inside a list, so that a comma or a bracket in a text gets its quotes.
    return stringify([value], options).trim().slice(1, -1).trim();
  }

  private writtenStep({ op, ...args }: InteractionStep): string {
    return this.isFlowList ? this.written({ [op]: args }) : `${op}: ${this.written(args)}`;
  }

  private dashBefore(item: unknown): number {
    return this.text.lastIndexOf("-", startOf(item) - 1);
  }

  insert(index: number, step: InteractionStep): string {
    const item = this.items[index];
    if (this.isFlowList) return this.splice(startOf(item), startOf(item), `${this.writtenStep(step)}, `);
    const dash = this.dashBefore(item);
    let at = this.lineStart(dash);
    const indent = this.text.slice(at, dash);
    // The comments above a step are its own.
    while (
      at > 0 &&
      this.text
        .slice(this.lineStart(at - 1), at)
        .trim()
        .startsWith("#")
    )
      at = this.lineStart(at - 1);
    return this.splice(at, at, `${indent}- ${this.writtenStep(step)}\n`);
  }

  remove(index: number): string {
    const item = this.items[index];
    return this.isFlowList
      ? this.splice(startOf(item), startOf(this.items[index + 1]))
      : this.splice(this.lineStart(this.dashBefore(item)), this.lineEnd(this.endOf(item)) + 1);
  }

  /** `step` is what it becomes. */
  set(index: number, name: string, step: InteractionStep, isOnlyArgument: boolean): string {
    const item = this.items[index];
    const { op, ...args } = step as Arguments;
    const value = args[name];
    const given = isMap(item) ? item.items[0]?.value : null;
    if (isMap(given) && given.items.length > 0) return this.setIn(given, name, value, args);
    if (isScalar(given) && given.value && isOnlyArgument)
      return this.splice(startOf(given), this.endOf(given), this.written(value, given));
    const isWritten = isMap(given) || (isScalar(given) && Boolean(given.value));
    return isWritten
      ? this.splice(startOf(given), this.endOf(given), this.written(args))
      : this.splice(startOf(item), this.endOf(item), this.writtenStep(step));
  }

  private setIn(map: YAMLMap, name: string, value: unknown, all: Arguments): string {
    const pair = pairOf(map, name);
    const last = map.items.at(-1);
    if (pair && value !== undefined) {
      const colon = this.text.indexOf(":", this.endOf(pair.key)) + 1;
      const isInline = !this.text.slice(colon, startOf(pair.value)).includes("\n");
      const text = this.written(value, pair.value);
      return this.splice(
        isInline ? startOf(pair.value) : colon,
        this.endOf(pair.value),
        isInline ? text : ` ${text}`,
      );
    }
    if (pair) {
      const before = map.items[map.items.indexOf(pair) - 1];
      const end = this.endOf(pair.value);
      if (!before) return this.splice(startOf(map), this.endOf(map), this.written(all));
      return map.flow
        ? this.splice(this.endOf(before.value), end)
        : this.splice(this.lineStart(startOf(pair.key)) - 1, this.lineEnd(end));
    }
    const entry = `${this.written(name)}: ${this.written(value)}`;
    const end = this.endOf(last?.value);
    if (map.flow) return this.splice(end, end, `, ${entry}`);
    const indent = " ".repeat(startOf(last?.key) - this.lineStart(startOf(last?.key)));
    return this.splice(this.lineEnd(end), this.lineEnd(end), `\n${indent}${entry}`);
  }
}

function pairOf(map: YAMLMap, name: string): Pair | undefined {
  return map.items.find(({ key }) => isScalar(key) && canonical(String(key.value)) === name);
}

/** Null if the result would not be the template that was meant, as when steps share a YAML anchor. */
export function editSource(text: string, edit: SourceEdit): string | null {
  const steps = parseStoredTemplate(text).template?.steps;
  let step = steps?.[edit.index];
  if (!steps || !step) return null;
  let edited = text;
  if ("insert" in edit) {
    edited = new Source(text).insert(edit.index, edit.insert);
    steps.splice(edit.index, 0, edit.insert);
  } else if ("remove" in edit) {
    edited = new Source(text).remove(edit.index);
    steps.splice(edit.index, 1);
  } else {
    for (const [name, value] of Object.entries(edit.set)) {
      if (isSameData((step as Arguments)[name], value)) continue;
      step = JSON.parse(JSON.stringify({ ...step, [name]: value })) as InteractionStep;
      const isOnlyArgument = value !== undefined && Object.keys(step).length === 2;
      edited = new Source(edited).set(edit.index, name, step, isOnlyArgument);
      steps[edit.index] = step;
    }
  }
  return isSameData(parseStoredTemplate(edited).template?.steps, steps) ? edited : null;
}
