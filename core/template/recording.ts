import { type Mode, resolve } from "../engine/resolver";
import { findRef, isInside, isUsable, nameOf, type Snapshot, type SnapshotNode } from "../engine/snapshot";
import { areaOf, contains, type Point } from "../geometry";
import { hasVariable } from "./fields";
import type { InteractionStep } from "./steps";
import { MAX_STEPS, type Template } from "./template";

/** One thing that a person did in the live picture. */
export type RecordedInput =
  | ({ type: "click" } & Point)
  | { type: "text"; text: string }
  | { type: "key"; key: string }
  | { type: "scroll"; pixels: number };

const MAX_PAUSE_MS = 5000;
const EDITING_KEY = /^(Backspace|Delete|Arrow(Left|Right)|Home|End|Space)$/;

/** The first of a node's names that finds it, and nothing else, on this screen. */
function nameFor(node: SnapshotNode, { nodes }: Snapshot, mode: Mode): string | undefined {
  const names = mode === "click" ? [node.text, ...node.labels] : [...node.labels, ...node.hints];
  return names.find((name) => {
    const found =
      name && name.length <= 60 && !hasVariable(name) ? resolve(nodes, { mode, texts: [name] }).node : null;
    return found && (isInside(found, node) || isInside(node, found));
  });
}

function nodeAt({ nodes }: Snapshot, point: Point): SnapshotNode | undefined {
  const under = nodes.filter(
    (node) =>
      isUsable(node) &&
      node.in_viewport &&
      contains(node.bbox, point) &&
      !/^(generic|group|radiogroup|listbox|dialog|alertdialog|grid|menu)$/.test(node.aria_role),
  );
  return under.sort(
    (a, b) =>
      Number(a.aria_role === "text") - Number(b.aria_role === "text") || areaOf(a.bbox) - areaOf(b.bbox),
  )[0];
}

/** Turns a person's inputs into steps that name what they used, and fall back on places and keys. */
export class RouteRecording {
  private readonly steps: InteractionStep[] = [];
  private readonly secrets = new Set<string>();
  /** The field that the inputs are changing, and its step, which each of them rewrites. */
  private editing: { node: SnapshotNode; label: string; index: number } | null = null;
  private lastAtMs = 0;

  /** Given the screen as it was when the input was made. A click's point is in pixels. */
  before(input: RecordedInput, snapshot: Snapshot, atMs: number): void {
    const pauseMs = Math.min(MAX_PAUSE_MS, Math.round((atMs - this.lastAtMs) / 100) * 100);
    this.lastAtMs = atMs;
    // Steps find their own way to what they name, by scrolling too.
    if (input.type === "scroll" || this.steps.length >= MAX_STEPS - 3) return;
    const node =
      input.type === "click"
        ? nodeAt(snapshot, input)
        : snapshot.nodes.findLast(({ field }) => field?.focused && (field.editable || field.options));
    const isField = Boolean(node?.field?.editable || node?.field?.options);
    const edits =
      input.type === "text" ||
      (input.type === "key" && (EDITING_KEY.test(input.key) || Boolean(node?.field?.options)));
    const label = node && isField && nameFor(node, snapshot, "input");
    if (node && label && edits) {
      if (this.editing?.node.ref !== node.ref) this.editing = { node, label, index: this.steps.length };
      return;
    }
    this.editing = null;
    if (label && (input.type === "click" || (input.type === "key" && input.key === "Tab"))) return;
    const text = input.type === "click" && node && nameFor(node, snapshot, "click");
    if (text) this.steps.push({ op: "click_by_text", text });
    else this.addBare(input, pauseMs, node);
  }

  /** An input that names nothing cannot tell when its screen has come, so it waits as long as the person did. */
  private addBare(
    input: Exclude<RecordedInput, { type: "scroll" }>,
    pauseMs: number,
    node?: SnapshotNode,
  ): void {
    const last = this.steps.at(-1);
    const isPassword = node?.attributes.type === "password";
    const text = input.type !== "text" ? undefined : isPassword ? this.variableFor() : input.text;
    if (text && last?.op === "type") {
      if (!last.text.endsWith(text) || !this.secrets.has(text.slice(2, -1))) last.text += text;
      return;
    }
    if (pauseMs >= 200 && !node?.field) this.steps.push({ op: "wait", ms: pauseMs });
    if (input.type === "click") this.steps.push({ op: "click", target: `at:${input.x},${input.y}` });
    else if (input.type === "key") this.steps.push({ op: "press", key: input.key });
    else this.steps.push(text?.trim() ? { op: "type", text } : { op: "press", key: "Space" });
  }

  private variableFor(): string {
    this.secrets.add("PASSWORD");
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is a template's variable
    return "${PASSWORD}";
  }

  /** Given the screen once the input has had its effect. A password is never written down. */
  after(snapshot: Snapshot): void {
    const now = this.editing && findRef(snapshot, this.editing.node);
    if (!this.editing || !now?.field) return;
    const { label, index } = this.editing;
    const value = now.attributes.type === "password" ? this.variableFor() : now.field.value;
    const op = now.attributes.type === "date" && value ? "set_date" : "set_value";
    this.steps[index] = now.field.options
      ? { op: "choose_option", label, option: value || nameOf(now) }
      : { op, label, value };
  }

  template(): Template {
    return {
      ...(this.secrets.size > 0 && { secrets: [...this.secrets] }),
      steps: structuredClone([...this.steps, { op: "play" as const }]),
    };
  }
}
