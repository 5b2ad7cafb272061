import type { InteractionOutcome } from "@/core/engine/plan";
import { changedStep } from "@/core/healing/apply";
import { UNSURE } from "@/core/healing/match";
import { patchKey } from "@/core/healing/patch";
import { discard, type TriedPatch } from "@/core/healing/proof";
import type { InteractionStep } from "@/core/template/steps";
import { timeoutOf } from "../engine/attempt-step";
import type { StepError } from "../engine/failure";
import type { Album } from "../journal/album";
import type { PatchBook } from "./patch-book";
import type { Trouble } from "./proposal";
import { propose } from "./propose";
import type { StepTaker, Try } from "./step-taker";
import { isUnwitnessed, weighOutcome } from "./weigh-outcome";

/** A step that fails for these has pressed nothing. A number that is not yet right may only be late. */
function isHealable({ op }: InteractionStep, { reason }: StepError): boolean {
  return reason === "wrong-value"
    ? op === "expect_number"
    : /^(not-found|timeout|covered|disabled|ambiguous)$/.test(reason);
}

/** One step's turn to be healed. */
export interface Turn extends Trouble {
  taker: StepTaker;
  outcome: InteractionOutcome;
  book: PatchBook;
  album: Album;
}

/** `helped`: the step that it puts in got through, even if the patched step did not. */
async function attemptWith(patch: TriedPatch, turn: Turn): Promise<Try & { helped: boolean }> {
  const { taker, outcome, step, last, book } = turn;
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
  if (!result.error) result = await weighOutcome(patch, turn, result, book.witnessesOf(outcome.index));
  if (result.error) discard(patch, result.error.message);
  return { ...result, helped };
}

async function goOnWith(patches: TriedPatch[], turn: Turn): Promise<void> {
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
  if (!first.error || !isHealable(start.step, first.error) || start.step.op === "workflow") return first;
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
    const unwitnessed = await isUnwitnessed(patch, turn, book.witnessesOf(outcome.index));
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
    if (!isHealable(turn.step, result.error)) break;
    if (result.helped) [error, sighting] = [result.error, result.sighting];
    if (isWait) turn.step = changedStep(turn.step, patch.change);
    if (isWait || (patch.insert && result.helped))
      groundwork.push({ patch, offered: new Set(offers.map(patchKey)) });
  }
  return first;
}
