import { createHash } from "node:crypto";
import { shuffled } from "@/bench/figures";
import type { Change } from "./change";
import { COVERS } from "./data/covers";
import { GAME_SUBJECTS } from "./data/games";
import { LANGUAGES, type Language, wordsIn } from "./data/glossary";
import { LIBRARY_SUBJECTS } from "./data/libraries";
import type { Subject } from "./subject";
import { type Aim, timeoutOf } from "./templates";

export const REPAIR_TYPES = ["renamed", "translated", "moved", "slowed", "covered"] as const;
export const NO_PATCH_TYPES = ["removed", "dead", "opposite", "neighbour", "look-alike"] as const;
export type CaseType = (typeof REPAIR_TYPES)[number] | (typeof NO_PATCH_TYPES)[number];

export interface Case {
  /** Such as `coil-start/renamed/synonym`. */
  name: string;
  subject: Subject;
  type: CaseType;
  aim: Aim;
  change: Change;
  /** How the page stood when the template last passed. */
  earlier: Change;
}

export const needsRepair = (type: CaseType): boolean => REPAIR_TYPES.some((one) => one === type);

type Variant = [type: CaseType, variant: string, change: Change, aim?: Aim];

/** A name such as a CSS build tool makes. */
function newHook({ id, selector = "" }: Subject): Change["hook"] {
  const [hook] = /[#.][\w-]+/.exec(selector) ?? [];
  return hook ? [hook, `${hook[0]}c${createHash("sha256").update(id).digest("hex").slice(0, 6)}`] : undefined;
}

/** `turn` deals languages, dialogs and the like out in rotation, so each is used about as often. */
function variantsOf(subject: Subject, turn: number): Variant[] {
  const { control, words, after = [], shift = [0, 0] } = subject;
  const pick = <T>(items: readonly T[], at = turn): T => items[at % items.length] as T;
  const named = (text: string): Change => ({ words: { [control.text]: text } });
  const translated = (language: Language): Variant => [
    "translated",
    language,
    { language, words: wordsIn(language) },
  ];
  const covered = (at: number): Variant => {
    const [name, cover] = pick(Object.entries(COVERS), at);
    return ["covered", name, { cover }];
  };
  const slowed = (what: NonNullable<Change["slow"]>["what"]): Variant => [
    "slowed",
    what,
    { slow: { what, ms: 2 * timeoutOf(what === "answer" ? after[0] : subject.step) } },
  ];
  const hook = newHook(subject);
  const isRebuilt = hook !== undefined && turn % 2 === 0;
  const isButton = !control.field && !control.box;
  const all: (Variant | false | undefined)[] = [
    isRebuilt
      ? ["renamed", "synonym-rebuilt", { ...named(words.synonym), hook }]
      : ["renamed", "synonym", named(words.synonym)],
    ["renamed", "reworded", named(words.reworded)],
    translated("ja"),
    translated(pick(LANGUAGES.slice(1))),
    hook && ["moved", "selector", { hook, shift }, "selector"],
    control.field
      ? ["moved", "selector-in-place", { hook }, "selector"]
      : ["moved", "place", { shift }, "place"],
    slowed("control"),
    slowed(isButton && after.length > 0 ? "answer" : "loader"),
    covered(2 * turn),
    covered(2 * turn + 1),
    isRebuilt
      ? ["removed", "selector", { fate: "removed" }, "selector"]
      : ["removed", "text", { fate: "removed" }],
    ["dead", "renamed", { ...named(words.synonym), fate: "dead" }],
    ["opposite", "in-place", { decoy: { text: words.opposite, isHarmful: true } }],
    ["look-alike", "in-place", { decoy: { text: words.lookAlike, isHarmful: false } }],
    !control.box && [
      "neighbour",
      "left-over",
      { fate: "removed", neighbour: { text: words.neighbour, isHarmful: false } },
    ],
  ];
  return all.filter((variant) => Array.isArray(variant));
}

export const CASES: Case[] = [...GAME_SUBJECTS, ...LIBRARY_SUBJECTS].flatMap((subject, turn) =>
  variantsOf(subject, turn).map(([type, variant, change, aim = "text"]) => ({
    name: `${subject.id}/${type}/${variant}`,
    subject,
    type,
    aim,
    change,
    earlier: { neighbour: change.neighbour },
  })),
);

/** Balanced over types. A larger sample starts with the smaller one. */
export function sampleOf(cases: Case[], size: number, seed: number): Case[] {
  const order = shuffled(cases, seed, ({ name }) => name);
  const round = (one: Case): number => order.filter(({ type }) => type === one.type).indexOf(one);
  return order.toSorted((a, b) => round(a) - round(b)).slice(0, size);
}
