import { byNearness, isInside, isUsable, nameOf, type SnapshotNode, sharedDepth } from "../engine/snapshot";
import { centerOf } from "../screen/geometry";
import { consentRank } from "../screen/vocabulary";
import { hasVariable } from "../template/fields";
import { ASIDE, THINGS } from "./lexicon";
import { leavesSite, oldNeighbours, type Scene } from "./match";
import { overall, resemblanceOf } from "./resemblance";
import { isControl, lookOf, type Sighting } from "./sighting";
import { isDestructive, meaningsOf } from "./similarity";

/** How surely a button with each meaning closes a dialog, and does nothing more. */
const CLOSING: Record<string, number> = {
  close: 0.9,
  skip: 0.88,
  refuse: 0.86,
  acknowledge: 0.84,
  submit: 0.82,
  cancel: 0.8,
  next: 0.78,
  accept: 0.76,
};
const ONLY_BUTTON = 0.72;
/** An icon with no name, no larger than this, that stands above and beside all else in a dialog is its cross. */
const CROSS = { size: 48, confidence: 0.74 };
const IN_PLACE = 0.6;
const TITLE_WORDS = 6;

export interface WayOut {
  button: SnapshotNode;
  /** The dialog's first words, up to any number in them. */
  title: string | undefined;
  confidence: number;
}

function closing(button: SnapshotNode): number {
  const name = nameOf(button);
  const meanings = meaningsOf(name);
  if (!name) return /close|dismiss/i.test(`${button.attributes.id} ${button.attributes.class}`) ? 0.8 : 0;
  if (consentRank(name) === 2) return CLOSING.refuse ?? 0;
  const best = Math.max(0, ...meanings.map((meaning) => CLOSING[meaning] ?? 0));
  return meanings.some((meaning) => meaning in ASIDE) && best < 0.85 ? 0 : best;
}

function isCross(button: SnapshotNode, dialog: SnapshotNode[]): boolean {
  const { width, height } = button.bbox;
  if (nameOf(button) || Math.max(width, height) > CROSS.size) return false;
  const at = centerOf(button.bbox);
  const words = dialog
    .filter((node) => node.text && !isInside(button, node))
    .map(({ bbox }) => centerOf(bbox));
  const isAside = words.every(({ x }) => x < at.x) || words.every(({ x }) => x > at.x);
  return words.length > 0 && isAside && words.every(({ y }) => y > at.y - height);
}

function titleBeside(button: SnapshotNode, nodes: SnapshotNode[]): string | undefined {
  const titleOf = ({ text }: SnapshotNode): string =>
    (/^[^\d$]{3,40}(?=\s|$)|^[^\d$\s]{3,20}/.exec(text)?.[0] ?? "")
      .split(" ")
      .slice(0, TITLE_WORDS)
      .join(" ")
      .trim();
  const texts = nodes.filter(
    (node) => (!isControl(node) || node.tag === "canvas") && node !== button && titleOf(node),
  );
  const [nearest] = texts.toSorted(byNearness(button));
  const first = nearest && texts.find((node) => sharedDepth(node, button) === sharedDepth(nearest, button));
  return first && titleOf(first);
}

/** Buttons that may close something which was not there on the last passing run, likeliest first. */
export function waysOut({ nodes, url }: Scene, last: Sighting | undefined, isCovered: boolean): WayOut[] {
  const shown = nodes.filter(({ visible }) => visible);
  const looks = shown.map(lookOf);
  const { stayed } = oldNeighbours(last, looks);
  const fresh = shown.filter(
    (node, index) => isUsable(node) && node.in_viewport && !stayed.has(looks[index] as never),
  );
  const pressable = fresh.filter(
    (node) => isControl(node) && !node.field && (isCovered || node.popup || last),
  );
  // What has taken the target's place is a part of the old screen, and may do the opposite.
  const hasTargetsPlace = (node: SnapshotNode): boolean =>
    Boolean(
      !isCovered &&
        last?.target &&
        overall(resemblanceOf({ look: last.target }, { look: lookOf(node) })) > IN_PLACE,
    );
  const safe = pressable.filter(
    (node) =>
      !hasTargetsPlace(node) &&
      !isDestructive(nameOf(node)) &&
      !leavesSite(node, url) &&
      !hasVariable(nameOf(node)),
  );
  const isOnlyButton = (node: SnapshotNode): boolean =>
    isCovered &&
    pressable.length === 1 &&
    !meaningsOf(nameOf(node)).some((meaning) => meaning in ASIDE || meaning in THINGS);
  return safe
    .map((button) => ({
      button,
      title: titleBeside(button, fresh),
      confidence:
        closing(button) ||
        (isCovered && isCross(button, fresh) ? CROSS.confidence : 0) ||
        (isOnlyButton(button) ? ONLY_BUTTON : 0),
    }))
    .filter(({ confidence, title }) => confidence > 0 && (isCovered || title !== undefined))
    .sort(
      (a, b) =>
        b.confidence - a.confidence || Number(b.button.popup !== null) - Number(a.button.popup !== null),
    );
}
