import { type Resolution, resolve } from "@/core/engine/resolver";
import {
  appeared,
  drawnNode,
  isInside,
  nameOf,
  type Snapshot,
  type SnapshotNode,
} from "@/core/engine/snapshot";
import { exactness, hasWords, WHOLE_MATCH } from "@/core/engine/text-match";
import { StepError } from "../failure";
import { ScrollSearch } from "../scroll-search";
import type { StepDriver } from "../step-driver";
import {
  acceptPicker,
  clickField,
  controlsBeside,
  type FieldName,
  findField,
  leave,
  open,
  refreshed,
  typeInto,
  verifyValue,
} from "./fields";

/** Suggestions that come from a server get this long after the last key. */
const SUGGESTIONS_MS = 5000;
/** "Rome" is chosen for "Rome (FCO)" only once nothing better has come for this long. */
const BETTER_MS = 700;

function isChoice({ aria_role: role }: SnapshotNode): boolean {
  return role === "radio" || role === "option";
}

function failure(field: SnapshotNode, names: string[], { candidates, ...resolution }: Resolution): StepError {
  const reason = resolution.node ? "not-found" : resolution.reason;
  const said =
    reason === "ambiguous"
      ? `several options like "${names[0]}": ${candidates.map(({ text }) => `"${text}"`).join(", ")}`
      : `no option "${names[0]}" that can be chosen`;
  return new StepError(reason, `"${nameOf(field)}" has ${said}.`, candidates);
}

/** An option may be "Paris" in "Paris, Charles de Gaulle Airport (CDG)": far less of its text than a button's. */
function pick(nodes: SnapshotNode[], names: string[]): Resolution {
  return resolve(nodes, { mode: "click", texts: names, lenient: true });
}

async function chooseNative(driver: StepDriver, select: SnapshotNode, names: string[]): Promise<void> {
  const choose = (snapshot: Snapshot): Resolution =>
    pick(
      (refreshed(snapshot, select)?.field?.options ?? []).map((text, index) => ({
        ...drawnNode("canvas", text, select.bbox, index),
        aria_role: "option",
      })),
      names,
    );
  await driver.until((snapshot) => choose(snapshot).node, SUGGESTIONS_MS);
  const snapshot = await driver.snapshot();
  const [resolution, now = select] = [choose(snapshot), refreshed(snapshot, select)];
  if (!resolution.node) throw failure(select, names, resolution);
  const { text, path } = resolution.node;
  await driver.command(now, { name: "focus" });
  await driver.command(now, { name: "choose", index: path[1] ?? 0 });
  await verifyValue(driver, select, text, (after) => {
    const shown = refreshed(after, select)?.field?.value ?? "";
    return exactness(shown, text) === 1 || shown;
  });
}

/** Radio buttons, or a list that is always open. */
async function chooseShown(
  driver: StepDriver,
  field: SnapshotNode,
  names: string[],
  choicesIn: (snapshot: Snapshot) => SnapshotNode[],
): Promise<void> {
  const scrolling = new ScrollSearch(driver);
  let snapshot = await driver.snapshot();
  const boxes = (): SnapshotNode[] => snapshot.nodes.filter((node) => node.scroll && isInside(node, field));
  while (
    !pick(choicesIn(snapshot), names).node &&
    boxes().length > 0 &&
    driver.leftMs > 0 &&
    (await scrolling.advance(snapshot, boxes()))
  )
    snapshot = await driver.snapshot();
  const resolution = pick(choicesIn(snapshot), names);
  const option = resolution.node;
  if (!option) throw failure(field, names, resolution);
  const isChosen = (node?: SnapshotNode): boolean =>
    Boolean(node?.field?.checked) || node?.attributes["aria-selected"] === "true";
  if (!isChosen(option)) await driver.click(option);
  await verifyValue(
    driver,
    field,
    nameOf(option),
    (after) => isChosen(refreshed(after, option)) || choicesIn(after).filter(isChosen).map(nameOf).join(),
  );
}

/** Looks through an open list: as it is, then narrowed by typing, then by scrolling. */
async function findOption(
  driver: StepDriver,
  field: SnapshotNode,
  names: string[],
  before: Snapshot,
): Promise<SnapshotNode> {
  let snapshot = await driver.snapshot();
  const listed = (now: Snapshot): SnapshotNode[] =>
    appeared(before, now).filter(
      (node) =>
        !node.field?.editable &&
        !isInside(node, field) &&
        !/^no (results|options|data|match)|^(create|add|use) /i.test(node.text),
    );
  const look = (now: Snapshot): Resolution => {
    const nodes = listed(now);
    const options = nodes.filter(isChoice).filter(({ text }) => text);
    return pick(options.length > 0 ? options : nodes, names);
  };
  const isSure = (resolution: Resolution): boolean => resolution.node !== null && resolution.isWhole;
  const searchBox = [refreshed(snapshot, field), ...appeared(before, snapshot)].find(
    (node) => node?.field?.editable,
  );
  if (!isSure(look(snapshot)) && searchBox) {
    await typeInto(driver, searchBox, names[0] ?? "");
    await driver.until(
      (now) => look(now).candidates.some(({ text }) => names.some((name) => hasWords(text, name))),
      SUGGESTIONS_MS,
    );
    await driver.until((now) => isSure(look(now)), BETTER_MS);
    // The list is drawn again as the last keys take effect.
    await driver.wait(350);
    await driver.until((now) => look(now).node, BETTER_MS);
  } else if (!isSure(look(snapshot))) await driver.until((now) => listed(now).length > 1, SUGGESTIONS_MS);
  const scrolling = new ScrollSearch(driver);
  const isListScroller = (now: Snapshot): SnapshotNode[] => listed(now).filter(({ scroll }) => scroll);
  snapshot = await driver.snapshot();
  while (
    !isSure(look(snapshot)) &&
    !(searchBox && look(snapshot).node) &&
    isListScroller(snapshot).length > 0 &&
    driver.leftMs > 0
  ) {
    if (!(await scrolling.advance(snapshot, isListScroller(snapshot)))) break;
    snapshot = await driver.snapshot();
  }
  const resolution = look(snapshot);
  if (!resolution.node) throw failure(field, names, resolution);
  return resolution.node;
}

async function chooseFromPopup(driver: StepDriver, field: SnapshotNode, names: string[]): Promise<void> {
  const { before } = await open(
    driver,
    () => clickField(driver, field),
    (fresh) => fresh.some(({ text }) => text),
    field.field?.editable ? 400 : undefined,
  );
  const option = await findOption(driver, field, names, before).catch(async (error) => {
    if (error instanceof StepError) await driver.press("Escape");
    throw error;
  });
  await driver.click(option);
  await driver.wait();
  await acceptPicker(driver, before);
  // Text that was only typed is dropped or left as the focus goes, so what remains was chosen.
  if (field.field?.editable) await leave(driver, field);
  await verifyValue(driver, field, nameOf(option), (after) => {
    const now = refreshed(after, field);
    const shown = [now?.field?.value, now?.field?.frameText, now?.text].flatMap((text) => text || []);
    const isIt = (text: string): boolean =>
      hasWords(text, nameOf(option)) ||
      (hasWords(nameOf(option), text) && names.some((name) => hasWords(text, name)));
    const isOther = (text: string): boolean =>
      exactness(text, nameOf(option)) < WHOLE_MATCH && text === field.field?.value;
    const stillListed =
      refreshed(after, option)?.visible && refreshed(after, option)?.attributes["aria-selected"] !== "true";
    return (!stillListed && shown.some((text) => isIt(text) && !isOther(text))) || (shown[0] ?? "");
  });
}

/** `names` are words for one option, likeliest first. */
export async function chooseIn(driver: StepDriver, field: SnapshotNode, names: string[]): Promise<void> {
  if (field.field?.options) return chooseNative(driver, field, names);
  const choicesIn = (snapshot: Snapshot): SnapshotNode[] =>
    field.field
      ? snapshot.nodes.filter((node) => isChoice(node) && isInside(node, field))
      : controlsBeside(field, snapshot, isChoice);
  const snapshot = await driver.snapshot();
  if (choicesIn(snapshot).length > 0) return chooseShown(driver, field, names, choicesIn);
  const inner =
    field.aria_role === "group" || !field.field ? controlsBeside(field, snapshot, isOpener)[0] : undefined;
  return inner
    ? chooseIn(driver, { ...inner, field: inner.field ?? { ...NO_STATE, frame: inner.bbox } }, names)
    : chooseFromPopup(driver, field, names);
}

const NO_STATE = {
  value: "",
  editable: false,
  focused: false,
  checked: null,
  complaint: null,
  form: null,
  frameText: "",
};

function isOpener({ aria_role: role }: SnapshotNode): boolean {
  return /^(combobox|button|clickable)$/.test(role);
}

export async function chooseOption(driver: StepDriver, step: FieldName & { option: string }): Promise<void> {
  const { node } = await findField(driver, "select", step, (part) => isChoice(part) || isOpener(part));
  await chooseIn(driver, node, [step.option]);
}
