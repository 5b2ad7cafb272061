import { editSource, type SourceEdit } from "../template/edit-source";
import { parseStoredTemplate } from "../template/parse";
import type { InteractionStep } from "../template/steps";
import { stepName } from "../template/target";
import { isSameData } from "../values/same-data";
import type { Anchor, Patch, StepChange } from "./patch";

/** `stale` says in plain words why the patch no longer fits. */
export type Patched = { source: string; stale?: undefined } | { source?: undefined; stale: string };

type Arguments = Partial<Record<string, unknown>>;
type Edit = Pick<Patch, "anchor" | "was" | "change" | "insert">;

export function anchorOf(steps: InteractionStep[], index: number): Anchor {
  const names = steps.map(stepName);
  const name = names[index] ?? "";
  const count = (some: string[]): number => some.filter((other) => other === name).length;
  return { names: [name], nth: count(names.slice(0, index)), of: count(names) };
}

/** -1 if the step has gone, or cannot be told from another. */
function locate(steps: InteractionStep[], { names, nth, of }: Anchor): number {
  const indexes = (some: string[]): number[] =>
    steps.flatMap((step, index) => (some.includes(stepName(step)) ? [index] : []));
  const [written, renamed] = [indexes(names.slice(0, 1)), indexes(names.slice(1))];
  const isRenamed = written.length === of - 1;
  if (written.length === of) return written[nth] ?? -1;
  return isRenamed && renamed.length === 1 ? (renamed[0] ?? -1) : -1;
}

/** The patch's anchor as a run of these steps would give it. Null if its step has gone. */
export function anchorIn(steps: InteractionStep[], anchor: Anchor): Anchor | null {
  const index = locate(steps, anchor);
  return index < 0 ? null : anchorOf(steps, index);
}

/** The anchor after another patch has changed a step, put one in or taken one out. Null if it needs no change, or its step has gone. */
export function carriedAnchor(
  before: InteractionStep[],
  after: InteractionStep[],
  anchor: Anchor,
): Anchor | null {
  const from = locate(before, anchor);
  const added = after.length - before.length;
  const firstChanged = before.findIndex((step, index) => !isSameData(step, after[index]));
  if (from < 0 || (added < 0 && from === firstChanged)) return null;
  const to = firstChanged >= 0 && from >= firstChanged ? from + added : from;
  if (locate(after, anchor) === to) return null;
  const carried = anchorOf(after, to);
  return { ...carried, names: union(carried.names, anchor.names) };
}

function union(ours: string[] = [], theirs: string[] = []): string[] {
  return [...new Set([...ours, ...theirs])];
}

/** What to set on a step. Lists that other patches have added to keep their entries. */
function merged(step: Arguments, change: StepChange): Arguments {
  const { fallback, selector_on: selectors } = step as StepChange;
  const synonyms = union(fallback?.synonyms, change.fallback?.synonyms);
  const selector = union(fallback?.selector?.split(", "), change.fallback?.selector?.split(", ")).join(", ");
  return {
    ...change,
    ...(change.fallback && {
      fallback: {
        ...change.fallback,
        ...fallback,
        ...(synonyms.length > 0 && { synonyms }),
        ...(selector && { selector }),
      },
    }),
    ...(change.selector_on && { selector_on: { ...selectors, ...change.selector_on } }),
  };
}

function withArguments(step: InteractionStep, set: Arguments): InteractionStep {
  return Object.fromEntries(
    Object.entries({ ...step, ...set }).filter(([, value]) => value !== undefined),
  ) as InteractionStep;
}

export function changedStep(step: InteractionStep, change: StepChange): InteractionStep {
  return withArguments(step, merged(step, change));
}

/** The steps as the run that made these patches took them. */
export function patchedSteps(steps: InteractionStep[], patches: Patch[]): InteractionStep[] {
  return steps.flatMap((step, index) => {
    const own = patches.filter((patch) => patch.index === index);
    return [
      ...own.flatMap(({ insert }) => insert ?? []),
      own.reduce((changed, { change }) => changedStep(changed, change), step),
    ];
  });
}

function edit(
  source: string,
  anchor: Anchor,
  plan: (steps: InteractionStep[], index: number) => SourceEdit | string,
): Patched {
  const parsed = parseStoredTemplate(source);
  if (!parsed.template) return { stale: "The template cannot be read." };
  const index = locate(parsed.template.steps, anchor);
  if (index < 0) return { stale: "Its step has been changed or removed." };
  const planned = plan(parsed.template.steps, index);
  if (typeof planned === "string") return { stale: planned };
  const edited = editSource(parsed.source, planned);
  return edited === null ? { stale: "The template cannot be changed in place." } : { source: edited };
}

/** Where the step that a patch puts in already stands, among the steps just before its own. */
function insertedAt(steps: InteractionStep[], index: number, insert: InteractionStep): number {
  for (let at = index - 1; /^(dismiss|click|wait|scroll)$/.test(steps[at]?.op ?? ""); at--)
    if (isSameData(steps[at], insert)) return at;
  return -1;
}

/**
 * Makes the patch in a template's text, which may be a later version than the one it was made for.
 * Comments and layout stay. A text that has the patch already comes back as it is.
 */
export function applyPatch(source: string, { anchor, was, change, insert }: Edit): Patched {
  return edit(source, anchor, (steps, index) => {
    if (insert) return insertedAt(steps, index, insert) < 0 ? { index, insert } : { index, set: {} };
    const step: Arguments = steps[index] ?? {};
    const isLonger = Number(step.timeout_ms) >= (change.timeout_ms ?? Number.NaN);
    if (isLonger) return { index, set: {} };
    const conflict = Object.entries(change).find(
      ([name, value]) =>
        typeof value !== "object" && step[name] !== value && step[name] !== (was as Arguments)[name],
    );
    return conflict ? `Its step's ${conflict[0]} has been edited.` : { index, set: merged(step, change) };
  });
}

/** Takes an applied patch out again, and leaves every other edit. */
export function revertPatch(source: string, { anchor, was, change, insert }: Edit): Patched {
  return edit(source, anchor, (steps, index) => {
    if (insert) {
      const at = insertedAt(steps, index, insert);
      return at < 0 ? { index, set: {} } : { index: at, remove: true };
    }
    const step: Arguments & StepChange = steps[index] ?? {};
    const set: Arguments = {};
    for (const [name, value] of Object.entries(change)) {
      const old = (was as Arguments)[name];
      if (typeof value !== "object" && step[name] !== value && step[name] !== old)
        return `Its step's ${name} has been edited.`;
      set[name] = old;
    }
    if (change.fallback) set.fallback = withoutFallback(step.fallback, change.fallback);
    if (change.selector_on) {
      const others = Object.entries(step.selector_on ?? {}).filter(
        ([device]) => !(device in (change.selector_on ?? {})),
      );
      const kept = { ...Object.fromEntries(others), ...was.selector_on };
      set.selector_on = Object.keys(kept).length > 0 ? kept : undefined;
    }
    return { index, set };
  });
}

function withoutFallback(
  { synonyms = [], selector = "", ...rest }: StepChange["fallback"] & object = {},
  added: StepChange["fallback"] & object,
): StepChange["fallback"] {
  const words = synonyms.filter((word) => !added.synonyms?.includes(word));
  const selectors = selector.split(", ").filter((one) => one && !added.selector?.split(", ").includes(one));
  if (words.length + selectors.length === 0) return undefined;
  return {
    ...rest,
    ...(words.length > 0 && { synonyms: words }),
    ...(selectors.length > 0 && { selector: selectors.join(", ") }),
  };
}

/**
 * The patch in a form that leaves the step as it is for every game on which it passes now: the new
 * text or selector is looked for only once the old one has failed. Null if it has no such form.
 */
export function forSharing<Some extends Patch>(patch: Some): Some | null {
  const { type, was, change } = patch;
  if (type !== "replace_text" && (type !== "replace_selector" || change.fallback)) return patch;
  // Such a step did not fail, and so would never get to its fallback.
  if (patch.inHindsight) return null;
  const text = change.text ?? change.label ?? change.to;
  const selector = change.selector ?? change.target ?? Object.values(change.selector_on ?? {})[0];
  const goal = was.text ?? was.label ?? was.to;
  const fallback = text
    ? { ...(goal && { goal }), synonyms: [text], ...(change.role && { role: change.role }), attempts: 1 }
    : { selector };
  return {
    ...patch,
    type: text ? "fallback_search" : type,
    was: {},
    change: { fallback } as StepChange,
  };
}
