import { distance } from "fastest-levenshtein";
import { centerOf, contains } from "../screen/geometry";
import { acceptance, isNegative } from "./action-words";
import type { Candidate, FailureReason } from "./plan";
import { isInside, nameOf, type SnapshotNode } from "./snapshot";
import { exactness, normalise, WHOLE_MATCH } from "./text-match";

export type Mode = "click" | "input" | "confirm" | "select";

export interface Query {
  mode: Mode;
  /** Any of these will do; earlier ones are better. With none, `confirm` looks for words that accept. */
  texts?: string[];
  role?: string;
  /** Only nodes that match the snapshot's selector. Their text then plays no part. */
  bySelector?: boolean;
  /** For the options of a list: any part of a text will do, and none is a negative action. */
  lenient?: boolean;
}

interface Profile {
  roles: Record<string, number>;
  /** Less of a match than this is none. */
  minText: number;
  /** What a placeholder or nearby text is worth beside a label. */
  hint: number;
}

const PRESSABLE = {
  link: 0.9,
  tab: 0.9,
  menuitem: 0.9,
  option: 0.9,
  checkbox: 0.85,
  radio: 0.85,
  switch: 0.85,
};
const PROFILES: Record<Mode, Profile> = {
  click: {
    roles: { button: 1, ...PRESSABLE, clickable: 0.8, gridcell: 0.7, combobox: 0.6, canvas: 0.6, text: 0.3 },
    minText: 0.47,
    hint: 0.7,
  },
  confirm: {
    roles: { button: 1, clickable: 0.8, link: 0.6, canvas: 0.6, text: 0.1 },
    minText: 0.47,
    hint: 0.7,
  },
  input: {
    roles: {
      textbox: 1,
      spinbutton: 1,
      slider: 0.95,
      combobox: 0.95,
      checkbox: 0.9,
      switch: 0.9,
      group: 0.8,
      radiogroup: 0.8,
      listbox: 0.8,
      dropdown: 0.7,
    },
    minText: 0.3,
    hint: 0.92,
  },
  select: {
    roles: {
      combobox: 1,
      dropdown: 0.95,
      radiogroup: 0.9,
      listbox: 0.85,
      textbox: 0.7,
      group: 0.6,
      button: 0.4,
      clickable: 0.3,
    },
    minText: 0.3,
    hint: 0.92,
  },
};
const WEIGHTS = { text: 0.6, role: 0.18, visible: 0.1, viewport: 0.04, popup: 0.08 };
const PENALTIES = { negative: 0.4, covered: 0.12, disabled: 0.08 };
const TIE = 0.004;
const MAX_CANDIDATES = 8;

export interface Scored {
  node: SnapshotNode;
  score: number;
  textScore: number;
}

export type Resolution =
  | { node: SnapshotNode; isWhole: boolean; candidates: Candidate[] }
  | { node: null; reason: FailureReason; candidates: Candidate[] };

/** A button that opens a list is a field, whatever its role says. */
function roleIn(mode: Mode, { aria_role: role, attributes }: SnapshotNode): string {
  const opensList =
    role === "button" && /listbox|true|menu|dialog|grid/.test(attributes["aria-haspopup"] ?? "");
  return opensList && (mode === "input" || mode === "select") ? "dropdown" : role;
}

function textScoreOf(node: SnapshotNode, { mode, texts = [], bySelector }: Query): number {
  if (bySelector) return Number(node.matches ?? false);
  const isField = mode === "input" || mode === "select";
  const names = isField && node.field ? node.labels : [...node.labels, node.text];
  if (texts.length === 0)
    return Math.max(...names.map(acceptance), node.attributes.type === "submit" ? 0.7 : 0);
  const scores = texts.flatMap((text, index) =>
    [
      ...names.map((name) => exactness(name, text)),
      ...node.hints.map((hint) => PROFILES[mode].hint * exactness(hint, text)),
      // OCR misreads a letter now and then.
      node.tag === "ocr" && text.length > 4 && distance(normalise(node.text), normalise(text)) === 1
        ? WHOLE_MATCH
        : 0,
    ].map((score) => score * (1 - Math.min(0.05, 0.008 * index))),
  );
  return Math.max(...scores);
}

function roleScoreOf(node: SnapshotNode, { mode, role: wanted, bySelector }: Query): number {
  const role = roleIn(mode, node);
  const usual = PROFILES[mode].roles[role] ?? (bySelector ? 0.5 : 0);
  if (!wanted || role === wanted) return wanted ? 1 : usual;
  // Games seldom mark up their buttons.
  return wanted === "button" && /^(clickable|canvas)$/.test(role) ? usual : 0;
}

function score(node: SnapshotNode, query: Query): Scored | null {
  const roleScore = roleScoreOf(node, query);
  if (roleScore === 0) return null;
  const textScore = textScoreOf(node, query);
  const presses = (query.mode === "click" || query.mode === "confirm") && !query.lenient;
  const isUnwanted =
    presses && !query.bySelector && isNegative(nameOf(node)) && !query.texts?.some(isNegative);
  const total =
    WEIGHTS.text * textScore +
    WEIGHTS.role * roleScore +
    WEIGHTS.visible * Number(node.visible) +
    WEIGHTS.viewport * Number(node.in_viewport) +
    WEIGHTS.popup * Number(node.popup !== null && !node.covered) -
    PENALTIES.negative * Number(isUnwanted) -
    PENALTIES.covered * Number(node.covered) -
    PENALTIES.disabled * Number(node.disabled);
  return {
    node,
    score: Math.max(0, total),
    textScore: isUnwanted && textScore < WHOLE_MATCH ? 0 : textScore,
  };
}

/** A button and the text in it, or a field and its label, are one target and no tie. */
function isSameTarget(a: SnapshotNode, b: SnapshotNode): boolean {
  const isDrawn = a.aria_role === "canvas" || b.aria_role === "canvas";
  if (isDrawn) return contains(a.bbox, centerOf(b.bbox));
  const leadAlike =
    a.aria_role === "link" &&
    !/^#?$/.test(a.attributes.href ?? "") &&
    a.attributes.href === b.attributes.href;
  return isInside(a, b) || isInside(b, a) || a.label_for === b.ref || b.label_for === a.ref || leadAlike;
}

function candidateOf({ node, score }: Scored): Candidate {
  return {
    ref: node.ref,
    text: nameOf(node).slice(0, 80),
    role: node.aria_role,
    score: Math.round(score * 1000) / 1000,
  };
}

/** Chooses the node that a query means, or says why none can be chosen. */
export function resolve(nodes: SnapshotNode[], query: Query): Resolution {
  const ranked = nodes.flatMap((node) => score(node, query) ?? []).sort((a, b) => b.score - a.score);
  const distinct = (list: Scored[]): Scored[] => {
    const kept: Scored[] = [];
    for (const one of list)
      if (kept.length < MAX_CANDIDATES && !kept.some(({ node }) => isSameTarget(node, one.node)))
        kept.push(one);
    return kept;
  };
  const minText = query.lenient ? Number.MIN_VALUE : PROFILES[query.mode].minText;
  const matches = distinct(ranked.filter(({ node, textScore }) => node.visible && textScore >= minText));
  // What was asked for by its whole name is the target even while it is covered or disabled.
  const whole = query.texts?.length
    ? matches.filter(({ textScore }) => textScore >= WHOLE_MATCH * PROFILES[query.mode].hint)
    : [];
  const [best, second] = whole.length > 0 ? whole : matches;
  if (!best) {
    const others = ranked.filter(({ node, textScore }) => (node.visible || textScore > 0) && nameOf(node));
    return {
      node: null,
      reason: "not-found",
      candidates: query.bySelector ? [] : distinct(others).map(candidateOf),
    };
  }
  const candidates = matches.map(candidateOf);
  if (best.node.covered || best.node.disabled)
    return { node: null, reason: best.node.disabled ? "disabled" : "covered", candidates };
  // Of two options that only begin alike, the shorter is no likelier to be the one meant.
  const isGuess = query.lenient && whole.length === 0;
  if (second && (isGuess || best.score - second.score < TIE))
    return { node: null, reason: "ambiguous", candidates };
  return { node: best.node, isWhole: whole.length > 0 || !query.texts?.length, candidates };
}
