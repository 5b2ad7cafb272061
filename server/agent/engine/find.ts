import { type Query, type Resolution, resolve } from "@/core/engine/resolver";
import { RECOVERIES } from "@/core/engine/scroll-coordinator";
import type { Snapshot, SnapshotNode } from "@/core/engine/snapshot";
import { StepError } from "./failure";
import { ScrollSearch } from "./scroll-search";
import type { StepDriver } from "./step-driver";

/** A page gets this long to show the very thing, before we scroll for it or settle for less. */
const GRACE_MS = 800;
/** When, in a search, a canvas's pixels are read. That is slow, so each wait is longer than the last. */
const OCR_AT_MS = [400, 2500, 6000, 14_000, 29_000];

export interface Search extends Query {
  selector?: string;
  /** Looks for less long than the step may. */
  patienceMs?: number;
  /** Only among these. */
  among?(snapshot: Snapshot): SnapshotNode[];
  /** Another way to name the target, for when the resolver finds none. */
  otherwise?(snapshot: Snapshot): SnapshotNode | undefined;
}

export interface Found {
  node: SnapshotNode;
  snapshot: Snapshot;
}

function failureOf(
  { texts = [], selector, mode }: Search,
  { candidates, ...resolution }: Resolution,
): StepError {
  const reason = resolution.node ? "not-found" : resolution.reason;
  const wanted = selector ?? (texts[0] ? `"${texts[0]}"` : "a button that confirms");
  const listed = candidates.map(({ text, role, score }) => `"${text}" (${role}, ${score})`).join(", ");
  const messages = {
    ambiguous: `${wanted} fits more than one thing equally well: ${listed}.`,
    covered: `Something lies over ${wanted}.`,
    disabled: `${wanted} stays disabled.`,
  };
  const absent =
    mode === "input" || mode === "select"
      ? `No field is labelled ${wanted}.`
      : `The screen does not show ${wanted}.`;
  return new StepError(reason, messages[reason as keyof typeof messages] ?? absent, candidates);
}

/** Reads a canvas's pixels now and then during a search. */
export function canvasReader(driver: StepDriver): () => Promise<SnapshotNode[]> {
  const startedAt = driver.elapsedMs;
  let readings = 0;
  return async () => {
    if (driver.elapsedMs - startedAt < (OCR_AT_MS[readings] ?? Number.POSITIVE_INFINITY)) return [];
    readings++;
    return driver.recognise();
  };
}

/** A picker that a form step left open hides what comes next, until its own Done, Apply or Search is clicked. */
async function closePicker(driver: StepDriver, { nodes }: Snapshot): Promise<void> {
  const inPopup = nodes.filter(({ popup }) => popup !== null);
  const { node } = resolve(inPopup, {
    mode: "confirm",
    texts: ["Done", "Apply", "Search", "完了", "適用", "検索"],
  });
  if (node && driver.followsFormStep) await driver.click(node);
}

/** Waits, scrolls and reads until the search has one clear answer. Throws when time is up. */
export async function find(driver: StepDriver, search: Search): Promise<Found> {
  const { selector = null, among = ({ nodes }: Snapshot) => nodes } = search;
  const query = { ...search, bySelector: selector !== null };
  const startedAt = driver.elapsedMs;
  const patienceMs = Math.min(driver.leftMs, search.patienceMs ?? driver.leftMs);
  const scrolling = new ScrollSearch(driver);
  const recoveries = [...RECOVERIES];
  const readCanvas = canvasReader(driver);
  for (;;) {
    const snapshot = await driver.snapshot(selector);
    const waitedMs = driver.elapsedMs - startedAt;
    let resolution = resolve(among(snapshot), query);
    const isAbsent = !resolution.node && resolution.reason === "not-found";
    const recognised = isAbsent && search.mode === "click" && !selector ? await readCanvas() : [];
    if (recognised.length > 0) resolution = resolve([...among(snapshot), ...recognised], query);
    const isSettled = waitedMs >= Math.min(GRACE_MS, patienceMs);
    const sure = resolution.node && (resolution.isWhole || selector) ? resolution.node : null;
    const node = sure ?? search.otherwise?.(snapshot) ?? (isSettled ? resolution.node : null);
    if (node) {
      await driver.onTarget?.(node, [...snapshot.nodes, ...recognised]);
      return { node, snapshot };
    }
    const isTied = !resolution.node && resolution.reason === "ambiguous";
    if (waitedMs >= patienceMs || (isTied && waitedMs >= 2 * GRACE_MS)) throw failureOf(search, resolution);

    if (isSettled && isAbsent && (await scrolling.advance(snapshot))) continue;
    const recovery = isSettled && !isTied ? recoveries.shift() : "wait";
    if (recovery === "confirm") await closePicker(driver, snapshot);
    else if (recovery !== "snapshot") await driver.wait();
  }
}
