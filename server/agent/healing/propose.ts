import type { FailureReason } from "@/core/engine/plan";
import { scrollers } from "@/core/engine/scroll-coordinator";
import { nameOf, type SnapshotNode } from "@/core/engine/snapshot";
import { wordsOf } from "@/core/engine/text-match";
import { waysOut } from "@/core/healing/dialogs";
import type { Scene } from "@/core/healing/match";
import { selectorsFor } from "@/core/healing/selectors";
import { longerWait } from "@/core/healing/waits";
import { saysLoading } from "@/core/screen/vocabulary";
import { targetOf } from "@/core/template/target";
import { timeoutOf } from "../engine/attempt-step";
import { LANDMARKS } from "../engine/steps/page-steps";
import { swatchOf } from "../vision/picture";
import type { Proposal, Trouble } from "./proposal";
import { retargets, selectorOnlyFor } from "./retarget";

/** A longer wait that passes has passed by the step's own words, so little about it is a guess. */
const WAIT_CONFIDENCE = 0.9;
const SCROLL_CONFIDENCE = 0.75;
const MAX_WAYS_OUT = 2;

export async function sceneOf({ driver, step, last }: Trouble, nodes?: SnapshotNode[]): Promise<Scene> {
  const selector = step.op === "wait_for_element" ? [LANDMARKS, last?.target?.tag ?? []].flat().join() : null;
  const shown = nodes ?? (await driver.snapshot(selector)).nodes;
  const picture = await driver.page.picture();
  const mayBePixels = !nodes && step.op === "click_by_text" && (last?.target?.tag ?? "ocr") === "ocr";
  const written = new Set(shown.filter(({ visible }) => visible).map(({ text }) => wordsOf(text)));
  const read = mayBePixels ? await driver.recognise() : [];
  return {
    url: driver.page.tab.page.url,
    nodes: [...shown, ...read.filter(({ text }) => !written.has(wordsOf(text)))],
    pictureOf: (box) => swatchOf(picture, box),
  };
}

async function dismissals(
  { driver, last, context }: Trouble,
  scene: Scene,
  isCovered: boolean,
): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  for (const { button, title, confidence } of waysOut(scene, last, isCovered).slice(0, MAX_WAYS_OUT)) {
    const text = nameOf(button);
    const target = text ? undefined : await selectorOnlyFor(driver, button, selectorsFor(button));
    const dialog = title && !driver.isSecret(title) ? title : undefined;
    // Without the dialog's own words, the step could press that button in a game that has no such dialog.
    if (!(text || target) || driver.isSecret(text) || (text && !dialog && context.sharedWith.games)) continue;
    proposals.push({
      type: "add_step",
      insert: target
        ? { op: "click", target, optional: true }
        : { op: "dismiss", text, ...(dialog && { dialog }) },
      pattern: `dismiss with ${wordsOf(text) || text || "an icon"}`,
      confidence,
      reason: `Something new${dialog ? `, "${dialog}",` : ""} stands in the step's way.`,
      details: [isCovered ? "The target is there, and covered." : "The target does not show."],
    });
  }
  return proposals;
}

/** Steps that act scroll for their target by themselves. Those that only look do not. */
function scrolling({ step }: Trouble, scene: Scene): Proposal[] {
  const [box] = scrollers(scene);
  const pixels = Math.round((box?.scroll?.max ?? 0) - (box?.scroll?.top ?? 0));
  if (!/^(wait_for_element|expect_\w+)$/.test(step.op) || pixels < 50) return [];
  return [
    {
      type: "add_step",
      insert: { op: "scroll", direction: "down", pixels: Math.min(100_000, pixels), optional: true },
      pattern: "scroll down",
      confidence: SCROLL_CONFIDENCE,
      reason: "The page goes on below, and may make the rest only as it comes into view.",
      details: [],
    },
  ];
}

function waiting({ driver, step, context, isThrottled }: Trouble): Proposal[] {
  const longer = longerWait(timeoutOf(step), { device: driver.page.tab.host.device, isThrottled }, context);
  if (!longer) return [];
  return [
    {
      type: "wait_tuning",
      change: { timeout_ms: longer.ms },
      pattern: "wait longer",
      confidence: WAIT_CONFIDENCE,
      reason: `What the step needs had not come after ${timeoutOf(step)} ms.`,
      details: longer.reasons,
    },
  ];
}

/** Patches for a step that pressed nothing, in the order to try them. */
export async function propose(
  trouble: Trouble,
  reason: FailureReason,
  hasWaited: boolean,
): Promise<Proposal[]> {
  const scene = await sceneOf(trouble);
  const isLost = reason === "not-found" || reason === "timeout";
  const isLoading =
    trouble.driver.page.tab.traffic.isBusy() ||
    scene.nodes.some(({ visible, text }) => visible && saysLoading(text));
  const turns = isLost || reason === "ambiguous" ? await retargets(trouble, scene) : [];
  // Only the likeliest counts: a field's own outline lies under the field, and has its name.
  const isCovered = reason === "covered" || Boolean(turns[0]?.node?.covered);
  const mayBeBehind =
    reason === "covered" || (isLost && (trouble.last || !targetOf(trouble.step) || turns.length === 0));
  const closes = mayBeBehind ? await dismissals(trouble, scene, isCovered) : [];
  const waits = reason !== "ambiguous" && (!hasWaited || isLoading) ? waiting(trouble) : [];
  const open = turns.filter(({ node }) => !node?.covered);
  // Waiting presses nothing, so it comes before any button that is only a guess.
  return isCovered
    ? [...closes, ...waits]
    : [...open, ...waits, ...closes, ...(isLost ? scrolling(trouble, scene) : [])];
}
