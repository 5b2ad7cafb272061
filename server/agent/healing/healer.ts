import type { InteractionOutcome } from "@/core/engine/plan";
import type { TemplateEvidence } from "@/core/evidence/evidence";
import type { TriedPatch } from "@/core/healing/proof";
import type { HealingContext } from "@/core/healing/settings";
import type { Sighting } from "@/core/healing/sighting";
import type { InteractionStep } from "@/core/template/steps";
import { isSkipped, timeoutOf } from "../engine/attempt-step";
import type { Run } from "../run";
import { missedClick, tooEarly } from "./hindsight";
import { PatchBook } from "./patch-book";
import type { StepTaker, Try } from "./step-taker";
import { type Turn, tryPatch, tryPatches } from "./try-patches";

/** Patches a run's steps as they fail. */
export class Healer {
  readonly book: PatchBook;
  /** A patch to a step that passed, for a pass of its own if a later step goes on failing. */
  private afterthought: TriedPatch | null = null;
  private isSecondGuess = false;
  private missed: TriedPatch | null = null;
  private lastToAct: Turn | undefined;

  constructor(
    private readonly run: Run,
    template: TemplateEvidence,
    private readonly context: HealingContext,
  ) {
    this.book = new PatchBook(template, context, run.journal);
  }

  get hasAfterthought(): boolean {
    return this.afterthought?.state === "failed";
  }

  beginPass(withAfterthought: boolean): void {
    this.book.withdrawAll();
    this.isSecondGuess = withAfterthought;
    this.missed = null;
    this.lastToAct = undefined;
  }

  async take(
    taker: StepTaker,
    step: InteractionStep,
    outcome: InteractionOutcome,
    last?: Sighting,
  ): Promise<Try> {
    // It states what must be so. A patch that got it through would hide the fault that it is there to find.
    if (step.op === "expect_js") return taker.attempt(step, outcome, { last });
    const { book, context, run, afterthought } = this;
    const isThrottled = run.network !== undefined;
    const turn = {
      taker,
      driver: taker.driver,
      step,
      outcome,
      last,
      context,
      isThrottled,
      book,
      album: run.journal.album,
    };
    if (this.isSecondGuess && afterthought?.index === outcome.index) return tryPatch(afterthought, turn);

    const first = await taker.attempt(step, outcome, {
      last,
      onFound: async (nodes, sighting) => {
        const proposal = !this.missed && (await missedClick(turn, nodes, sighting));
        if (proposal) this.missed = book.draft(proposal, outcome.index, turn, true);
      },
    });
    const result = isSkipped(step, first.error) ? first : await tryPatches(turn, first);
    if (result.error && !isSkipped(step, result.error)) this.lookBack(step);
    else if (!/^(wait|screenshot)$/.test(step.op)) this.lastToAct = turn;
    return result;
  }

  private lookBack(failed: InteractionStep): void {
    if (this.isSecondGuess) return;
    const { lastToAct: turn } = this;
    const early = turn && tooEarly(turn.step, timeoutOf(failed));
    this.afterthought =
      this.missed ?? (early ? this.book.draft(early, turn.outcome.index, turn, true) : null);
  }
}
