import { type Mode, resolve } from "../engine/resolver";
import { findRef, isInside, isUsable, nameOf, type Snapshot, type SnapshotNode } from "../engine/snapshot";
import { areaOf, contains, type Point } from "../screen/geometry";
import { hasVariable } from "./fields";
import { RecordedSecrets } from "./recorded-secrets";
import type { InteractionStep } from "./steps";
import { MAX_STEPS, type Template } from "./template";
import { variablesIn } from "./variables";

/** One thing that a person did in the live picture. */
export type RecordedInput =
  | ({ type: "click" } & Point)
  | { type: "text"; text: string }
  | { type: "key"; key: string }
  | { type: "scroll"; pixels: number }
  | { type: "choose"; index: number };

/** The options of a native drop-down that has been clicked. */
export interface OpenList {
  label: string;
  options: { index: number; text: string }[];
}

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

/** The native drop-down that a click at this point would open. */
export function selectAt(snapshot: Snapshot, point: Point): SnapshotNode | undefined {
  const node = nodeAt(snapshot, point);
  return node?.field?.options ? node : undefined;
}

export function listOf(select: SnapshotNode): OpenList {
  const options = (select.field?.options ?? []).map((text, index) => ({ index, text }));
  return { label: nameOf(select), options: options.filter(({ text }) => text) };
}

/** Turns a person's inputs into steps that name what they used, and fall back on places and keys. */
export class RouteRecording {
  private readonly steps: InteractionStep[] = [];
  private readonly secrets = new RecordedSecrets();
  /** The field that the inputs are changing, and its step, which each of them rewrites. */
  private editing: {
    node: SnapshotNode;
    name: { label: string } | { selector: string };
    index: number;
  } | null = null;
  /** The same for text that goes into no named field. */
  private typing: { text: string; index: number; isInField: boolean } | null = null;
  private lastAtMs = 0;

  /** Given the screen as it was when the input was made. A click's point is in pixels, and a scroll's are those it moved. */
  before(input: RecordedInput, snapshot: Snapshot, atMs: number): void {
    const pauseMs = Math.min(MAX_PAUSE_MS, Math.round((atMs - this.lastAtMs) / 100) * 100);
    this.lastAtMs = atMs;
    this.secrets.look(snapshot);
    if (this.steps.length >= MAX_STEPS - 3) return;
    const focused = snapshot.nodes.findLast(
      ({ field }) => field?.focused && (field.editable || field.options),
    );
    const node = input.type === "click" ? nodeAt(snapshot, input) : focused;
    const name = node && this.fieldName(node, snapshot);
    const edits =
      input.type === "text" ||
      input.type === "choose" ||
      (input.type === "key" && (EDITING_KEY.test(input.key) || Boolean(node?.field?.options)));
    if (node && name && edits) {
      this.endTyping();
      if (this.editing?.node.ref !== node.ref) this.editing = { node, name, index: this.steps.length };
      return;
    }
    this.editing = null;
    if (input.type === "text" && (this.typing || input.text.trim()))
      this.addText(input.text, pauseMs, snapshot, node);
    else if (input.type === "key" && input.key === "Backspace" && this.typing)
      this.addText(null, 0, snapshot, node);
    else {
      this.endTyping();
      const onlyFocuses = name && (input.type === "click" || (input.type === "key" && input.key === "Tab"));
      if (input.type === "scroll") this.addScroll(input.pixels);
      else if (input.type !== "choose" && !onlyFocuses) this.addPress(input, pauseMs, snapshot, node);
    }
  }

  private addPress(input: RecordedInput, pauseMs: number, snapshot: Snapshot, node?: SnapshotNode): void {
    const text = input.type === "click" && node && nameFor(node, snapshot, "click");
    if (text && !this.secrets.isIn(text)) {
      this.steps.push({ op: "click_by_text", text });
      return;
    }
    this.addPause(pauseMs, node);
    if (input.type === "click") this.steps.push({ op: "click", target: `at:${input.x},${input.y}` });
    else this.steps.push({ op: "press", key: input.type === "key" ? input.key : "Space" });
  }

  /** A drop-down cannot be worked by a place and keys, so one with no label goes by a selector. */
  private fieldName(
    node: SnapshotNode,
    snapshot: Snapshot,
  ): { label: string } | { selector: string } | undefined {
    if (!node.visible || !(node.field?.editable || node.field?.options)) return undefined;
    const label = nameFor(node, snapshot, "input");
    if (label && !this.secrets.isIn(label)) return { label };
    if (!node.field.options) return undefined;
    const mark = ["id", "name"].find((attribute) => node.attributes[attribute]);
    return { selector: mark ? `select[${mark}=${JSON.stringify(node.attributes[mark])}]` : "select" };
  }

  /** An input that names nothing cannot tell when its screen has come, so it waits as long as the person did. */
  private addPause(ms: number, node?: SnapshotNode): void {
    if (ms >= 200 && !node?.field) this.steps.push({ op: "wait", ms });
  }

  /** A canvas does not say what it asks for, so whatever is typed into one may be a password. Null rubs a letter out. */
  private addText(text: string | null, pauseMs: number, snapshot: Snapshot, node?: SnapshotNode): void {
    if (!this.typing) {
      this.addPause(pauseMs, node);
      const isInField = node !== undefined && !this.secrets.isSecretField(node, snapshot);
      this.typing = { text: "", index: this.steps.length, isInField };
    }
    const { typing } = this;
    typing.text = text === null ? [...typing.text].slice(0, -1).join("") : typing.text + text;
    const written =
      typing.isInField && !this.secrets.isIn(typing.text)
        ? typing.text
        : this.secrets.variableFor(
            `step ${typing.index}`,
            typing.text,
            "",
            node?.visible ? "PASSWORD" : "TYPED",
          );
    this.steps[typing.index] = { op: "type", text: written };
  }

  /** One letter alone is a key that was pressed, as to choose from a menu. */
  private endTyping(): void {
    const { text, index = 0 } = this.typing ?? {};
    if (text === "") this.steps.length = index;
    else if (text?.length === 1) this.steps[index] = { op: "type", text };
    this.typing = null;
  }

  private addScroll(moved: number): void {
    const [direction, pixels] = [moved < 0 ? "up" : "down", Math.round(Math.abs(moved))] as const;
    const last = this.steps.at(-1);
    if (pixels === 0) return;
    if (last?.op === "scroll" && last.direction === direction) last.pixels = (last.pixels ?? 0) + pixels;
    else this.steps.push({ op: "scroll", direction, pixels });
  }

  /** Given the screen once the input has had its effect. A secret is never written down. */
  after(snapshot: Snapshot): void {
    const now = this.editing && findRef(snapshot, this.editing.node);
    if (!this.editing || !now?.field) return;
    const { name, index } = this.editing;
    const { value, options } = now.field;
    const label = "label" in name ? name.label : "";
    if (options) this.steps[index] = { op: "choose_option", ...name, option: value || nameOf(now) };
    else if (this.secrets.isSecretField(now, snapshot)) {
      const variable = this.secrets.variableFor(`${snapshot.url} ${label}`, value, label, "PASSWORD");
      this.steps[index] = { op: "set_value", ...name, value: variable };
    } else
      this.steps[index] = {
        op: now.attributes.type === "date" && value ? "set_date" : "set_value",
        ...name,
        value,
      };
  }

  /** For the last time. */
  finish(): void {
    this.endTyping();
  }

  template(): Template {
    const steps = structuredClone([...this.steps, { op: "play" as const }]);
    const secrets = variablesIn({ steps });
    return { ...(secrets.length > 0 && { secrets }), steps };
  }
}
