import type { InteractionOutcome } from "@/core/engine/plan";
import { changedStep } from "@/core/healing/apply";
import { rounded, UNSURE } from "@/core/healing/match";
import { patchKey } from "@/core/healing/patch";
import { discard, retargetsStep, type TriedPatch } from "@/core/healing/proof";
import { showsOutcome } from "@/core/healing/sighting";
import { FORM_STEPS, timeoutOf } from "../engine/attempt-step";
import { changesAlone } from "../engine/effect";
import type { Album } from "../journal/album";
import type { PatchBook } from "./patch-book";
import type { Trouble } from "./proposal";
import { propose } from "./propose";
import type { StepTaker, Try } from "./step-taker";

/** A step that fails for these has pressed nothing. */
const HEALABLE = /^(not-found|timeout|covered|disabled|ambiguous)$/;
const OUTCOME_MS = 3000;
/** The share of a patch's doubt that goes when it leads to the screen that its step led to before. */
const OUTCOME_WEIGHT = 0.35;

/** One step's turn to be healed. */
export interface Turn extends Trouble {
  taker: StepTaker;
  outcome: InteractionOutcome;
  book: PatchBook;
  album: Album;
}

/** `helped`: the step that it puts in got through, even if the patched step did not. */
async function attemptWith(
  patch: TriedPatch,
  { taker, outcome, step, last }: Turn,
): Promise<Try & { helped: boolean }> {
  const { insert, change } = patch;
  let result: Try = insert ? await taker.attempt(insert, outcome) : { error: null };
  const helped = !result.error;
  if (helped) {
    result = await taker.attempt(changedStep(step, change), outcome, {
      last,
      // The step's own target has had its time.
      via: change.fallback?.synonyms?.[0] ?? change.fallback?.selector,
      timeoutMs: change.timeout_ms && change.timeout_ms - timeoutOf(step),
    });
  }
  if (result.error) discard(patch, result.error.message);
  return { ...result, helped };
}

function retargetsClick(patch: TriedPatch, { step }: Turn): boolean {
  return retargetsStep(patch) && !FORM_STEPS.includes(step.op);
}

/** A dead button would pass too, if nothing after it is looked at and the page never keeps still. */
async function isUnwitnessed(patch: TriedPatch, turn: Turn): Promise<boolean> {
  const { book, outcome, driver, step } = turn;
  if (!retargetsClick(patch, turn) || !book.hasNoWitness(outcome.index)) return false;
  return ("verify" in step && step.verify === false) || changesAlone(driver);
}

/** Later steps may pass whatever this one clicked, so where it leads is compared too. */
async function weighOutcome(patch: TriedPatch, turn: Turn): Promise<void> {
  const { driver, last } = turn;
  // Any field leads to the same screen, whatever it now stands for.
  if (!retargetsClick(patch, turn) || !last?.ledTo.length) return;
  driver.allow(OUTCOME_MS);
  const isSame = await driver.until(({ nodes }) => showsOutcome(last, nodes));
  const { confidence } = patch;
  patch.confidence = rounded(
    isSame ? confidence + OUTCOME_WEIGHT * (1 - confidence) : Math.min(UNSURE, confidence),
  );
  patch.evidence.details.push(
    `It leads to ${isSame ? "the same screen as" : "another screen than"} the step did on the last passing run.`,
  );
}

async function goOnWith(patches: TriedPatch[], turn: Turn): Promise<void> {
  for (const patch of patches) await weighOutcome(patch, turn);
  const after = turn.album.save(await turn.driver.page.picture());
  for (const patch of patches) {
    patch.state = "passed";
    patch.evidence.after = after;
  }
  turn.outcome.status = "healed";
}

/** Takes a step with a patch that was settled on beforehand. */
export async function tryPatch(patch: TriedPatch, turn: Turn): Promise<Try> {
  if (!turn.book.enter(patch)) return turn.taker.attempt(turn.step, turn.outcome, { last: turn.last });
  patch.evidence.before = turn.album.save(await turn.driver.page.picture());
  const result = await attemptWith(patch, turn);
  if (!result.error) await goOnWith([patch], turn);
  return result;
}

/** Tries patches on a step that has just failed, on the same page, until one passes or one presses something in vain. */
export async function tryPatches(start: Turn, first: Try): Promise<Try> {
  if (!first.error || !HEALABLE.test(first.error.reason) || start.step.op === "workflow") return first;
  const turn = { ...start };
  const { book, outcome } = turn;
  const before = turn.album.save(await turn.driver.page.picture());
  const tried = new Set<string>();
  /** Each with the patches that were on offer without it. A wait that brought none of its own was not needed. */
  let groundwork: { patch: TriedPatch; offered: Set<string> }[] = [];
  let { error, sighting } = first;
  for (let count = 0; count < turn.context.max_patches_per_failure; count++) {
    const hasWaited = groundwork.some(({ patch }) => patch.type === "wait_tuning");
    const offers = (await propose(turn, error.reason, hasWaited))
      // A step that found its target needs no other.
      .filter(({ node }) => !(node && sighting))
      .flatMap((proposal) => book.draft(proposal, outcome.index, turn) ?? [])
      .filter((patch) => patch.type === "wait_tuning" || !tried.has(patchKey(patch)));
    // On a second pass, a rival of the patch that failed on the first gets its chance.
    const patch = offers.find((offer) => offer.type === offers[0]?.type && !book.has(offer)) ?? offers[0];
    if (!patch) break;
    patch.failure = first.error.failure(before);
    patch.evidence.before = before;
    if (!book.enter(patch) || patch.state === "blocked") break;
    tried.add(patchKey(patch));
    const unwitnessed = await isUnwitnessed(patch, turn);
    const result = await attemptWith(patch, turn);
    const isWait = patch.type === "wait_tuning";
    if (isWait) groundwork = groundwork.filter((laid) => laid.patch.type !== "wait_tuning");
    if (!result.error) {
      const needed = groundwork.filter(
        ({ patch: laid, offered }) =>
          /dismiss|click/.test(laid.insert?.op ?? "") || !offered.has(patchKey(patch)),
      );
      await goOnWith([...needed.map((laid) => laid.patch), patch], turn);
      if (unwitnessed) {
        patch.confidence = Math.min(UNSURE, patch.confidence);
        patch.evidence.details.push(
          "The page changes by itself, and no later step shows that the click works.",
        );
      }
      return result;
    }
    if (!HEALABLE.test(result.error.reason)) break;
    if (result.helped) [error, sighting] = [result.error, result.sighting];
    if (isWait) turn.step = changedStep(turn.step, patch.change);
    if (isWait || (patch.insert && result.helped))
      groundwork.push({ patch, offered: new Set(offers.map(patchKey)) });
  }
  return first;
}
