import { isInside, type SnapshotNode } from "../engine/snapshot";
import { spacedName } from "../engine/text-match";
import type { Box } from "../screen/geometry";
import { hasVariable } from "../template/fields";
import type { Target } from "../template/target";
import { renamePattern } from "./patch";
import { hasSameIdentity, hasSameWords, overall, resemblanceOf } from "./resemblance";
import type { HealingContext } from "./settings";
import { isControl, type Look, lookOf, markOf, type Sighting, wordsFor } from "./sighting";
import { objectionTo, similarity } from "./similarity";

/** With words that say nothing, a thing must look this much like the target. */
const MIN_RESEMBLANCE = 0.7;
/** Two matches this close are a guess, and a guess is never adopted unseen. */
const CLOSE_CALL = 0.06;
export const UNSURE = 0.8;
const TRUSTED_BONUS = 0.05;
const FIELD_ROLES = /^(textbox|spinbutton|slider|combobox|listbox|checkbox|switch|radiogroup|group)$/;

/** The screen on which a step failed. */
export interface Scene {
  url: string;
  nodes: SnapshotNode[];
  pictureOf(box: Box): string | null;
}

export interface Lost {
  target: Target;
  /** The step only looks for it, so it need not be a control. */
  isOnlySeen: boolean;
  last: Sighting | undefined;
}

export interface Match {
  node: SnapshotNode;
  confidence: number;
  pattern: string;
  details: string[];
}

export function rounded(confidence: number): number {
  return Math.round(Math.min(0.99, confidence) * 100) / 100;
}

/** `#playButton` and `[data-id=play-button]` both say "play button". */
function wordsInSelector(selector: string): string {
  const names =
    selector
      .split(/[\s>+~]+/)
      .at(-1)
      ?.match(/(?<=[#.]|=["']?)[\p{L}\w-]+/gu) ?? [];
  return spacedName(names.join(" "));
}

function ownWords({ attributes, dataset }: SnapshotNode): string[] {
  const names = [
    attributes.id,
    attributes.name,
    ...Object.values(dataset),
    ...(attributes.class?.split(" ") ?? []),
  ];
  return names.flatMap((name) => (name ? [wordsInSelector(`#${name}`)] : []));
}

function withoutNumbers({ text }: Look): string {
  return text.replace(/\d[\d.,]*/g, "0");
}

/** Pairs each thing that stood beside the target with what it is now. Those that have gone are given too. */
export function oldNeighbours(
  last: Sighting | undefined,
  looks: Look[],
): { stayed: Set<Look>; gone: Look[] } {
  const stayed = new Set<Look>();
  const pairOff = (olds: Look[], isSame: (old: Look, now: Look) => boolean): Look[] =>
    olds.filter((old) => {
      const likeness = (look: Look): number => overall(resemblanceOf({ look: old }, { look }));
      const [now] = looks
        .filter((look) => !stayed.has(look) && isSame(old, look))
        .sort((a, b) => likeness(b) - likeness(a));
      if (now) stayed.add(now);
      return !now;
    });
  // Two things with one identity, as radio buttons have, are told apart by their words.
  const isOwn = (old: Look): boolean => !last?.target || !hasSameIdentity(last.target, old);
  const unnamed = pairOff(last?.others ?? [], (old, now) => isOwn(old) && hasSameIdentity(old, now));
  const isSameKind = (old: Look, now: Look): boolean => old.tag === now.tag || old.role === now.role;
  const unread = pairOff(unnamed, (old, now) => hasSameWords(old, now) && isSameKind(old, now));
  // A score or a frame rate is the same thing with another number, and a canvas may hold several of its past values.
  const isCounted = (old: Look, now: Look): boolean =>
    /\d/.test(old.text) && withoutNumbers(old) === withoutNumbers(now) && isSameKind(old, now);
  const counters = looks.filter((now) => !stayed.has(now) && unread.some((old) => isCounted(old, now)));
  for (const counter of counters) stayed.add(counter);
  const gone = pairOff(
    unread.filter((old) => ![...stayed].some((now) => isCounted(old, now))),
    (old, now) => !old.text && !now.text && old.path === now.path && old.tag === now.tag,
  );
  return { stayed, gone };
}

function couldBe({ target, isOnlySeen, last }: Lost, node: SnapshotNode): boolean {
  if (!node.visible || node.tag === "html" || hasVariable(wordsFor(node))) return false;
  if (node.aria_role === last?.target?.role || isOnlySeen) return true;
  const isField = FIELD_ROLES.test(node.aria_role);
  return target.mode === "input" || target.mode === "select" ? isField : isControl(node) && !isField;
}

export function leavesSite({ attributes }: SnapshotNode, url: string): boolean {
  const to = URL.parse(attributes.href ?? "", url);
  return to !== null && to.protocol !== "javascript:" && to.origin !== URL.parse(url)?.origin;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** What on the screen may be a step's lost target, likeliest first. */
export function matchesFor(lost: Lost, scene: Scene, context: HealingContext): Match[] {
  const { target, last } = lost;
  const was = last?.target;
  const shown = scene.nodes.filter(({ visible }) => visible);
  const looks = shown.map(lookOf);
  const { stayed, gone } = oldNeighbours(last, looks);
  const name = target.kind === "text" ? target.value || (was?.text ?? "") : (was?.text ?? "");
  const hint = target.kind === "selector" ? wordsInSelector(target.value) : "";
  // If fewer things of its kind are new than have gone, the target may be one that was taken away.
  const isKin = ({ role }: Look): boolean => role === was?.role;
  const mayBeRemoved =
    looks.filter((look) => isKin(look) && !stayed.has(look)).length <= gone.filter(isKin).length;

  const weigh = (node: SnapshotNode, look: Look): Match[] => {
    if (stayed.has(look) || !couldBe(lost, node)) return [];
    if (leavesSite(node, scene.url) && (!was || markOf(was, "href") !== markOf(look, "href"))) return [];
    const isRead = !lost.isOnlySeen || isControl(node);
    if (isRead && objectionTo(name || hint, look.text, context.synonyms)) return [];
    const byHint = hint ? [...ownWords(node), look.text].map((words) => 0.9 * similarity(hint, words)) : [];
    const byName = [name, was?.text ?? ""].map((words) => similarity(words, look.text, context.synonyms));
    const alike = Math.max(...byName, ...byHint);
    const means = alike >= context.similarity_threshold;
    const details = means ? [`Its words are ${percent(alike)} alike in meaning.`] : [];
    let confidence = means ? 0.55 + 0.35 * alike - (node.popup && !was ? 0.1 : 0) : 0;
    if (was) {
      const parts = resemblanceOf(
        { look: was, others: last.others, picture: last.picture },
        { look, others: looks, picture: node.in_viewport ? scene.pictureOf(node.bbox) : null },
      );
      const looksAlike = overall(parts);
      const likeness = (old: Look): number => overall(resemblanceOf({ look: old }, { look }));
      const isNeighbour = gone.some(
        (old) =>
          isKin(old) &&
          likeness(old) + similarity(old.text, look.text) > likeness(was) + Math.max(...byName) + 0.02,
      );
      if (isNeighbour) return [];
      if (means) confidence += 0.22 * (looksAlike - 0.6);
      // With other words and another id too, it is another control.
      else if (
        looksAlike >= MIN_RESEMBLANCE &&
        (parts.identity === undefined ? !mayBeRemoved : parts.identity === 1)
      )
        confidence = 0.45 + 0.37 * looksAlike;
      const told = Object.entries(parts).flatMap(([part, score]) =>
        score === undefined ? [] : `${part} ${percent(score)}`,
      );
      details.push(`Beside the target of the last passing run: ${told.join(", ")}.`);
    }
    const pattern = renamePattern(name || hint, look.text);
    if (confidence > 0 && context.trusted.includes(pattern)) {
      confidence = Math.max(confidence, context.confidence_threshold) + TRUSTED_BONUS;
      details.push("The same change has held in this workspace.");
    }
    return confidence > 0 ? [{ node, confidence, pattern, details }] : [];
  };

  const ranked = shown
    .flatMap((node, index) => weigh(node, looks[index] as Look))
    .sort((a, b) => b.confidence - a.confidence);
  const isPartOf = (a: SnapshotNode, b: SnapshotNode): boolean =>
    isInside(a, b) || isInside(b, a) || a.ref === b.ref;
  const distinct = ranked.filter(
    ({ node }, index) => !ranked.slice(0, index).some((better) => isPartOf(node, better.node)),
  );
  const [best, second] = distinct;
  const isClear = !second || (best?.confidence ?? 0) - second.confidence >= CLOSE_CALL;
  return distinct.map((match, index) => ({
    ...match,
    confidence: rounded(index === 0 && isClear ? match.confidence : Math.min(UNSURE, match.confidence)),
  }));
}
