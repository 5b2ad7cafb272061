import type { InteractionPlan } from "@/core/engine/plan";
import { idle } from "@/core/input/gesture";
import { type PageAction, perform } from "../engine/page-actions";
import { runSteps } from "../engine/run-steps";
import { StepDriver } from "../engine/step-driver";
import { Interruption } from "../interruptions";
import type { GamePage, Prelude } from "../page/game-page";
import type { RecordedReads } from "./recorded-reads";

/** Takes every later page of a run through the steps that stand before play. */
export class StepsPrelude implements Prelude {
  /** What the steps came to on the virtual clock, where it is the same every time. */
  private actions: PageAction[] | null = null;
  private readonly cursors = new WeakMap<GamePage, Map<string, number>>();

  constructor(
    private readonly plan: InteractionPlan,
    private readonly first: { reads: RecordedReads; isLive: boolean },
    private readonly nowMs: number,
  ) {}

  async prepare(page: GamePage): Promise<void> {
    const isFirst = !this.cursors.has(page);
    this.cursors.set(page, new Map());
    if (!isFirst || !page.isVirtual) return;
    await page.tab.page.respond((request) =>
      this.first.reads.answer(request, this.cursors.get(page) ?? new Map()),
    );
  }

  async lead(page: GamePage): Promise<void> {
    if (this.first.isLive && !this.plan.repeatable)
      throw new Interruption(
        "not-repeatable",
        "The template's steps cannot be taken again without sending them again.",
      );
    if (page.isVirtual && this.actions) for (const action of this.actions) await perform(page, action, false);
    else await this.takeSteps(page);
    await page.tab.callAll("setTakingSteps", false);
  }

  private async takeSteps(page: GamePage): Promise<void> {
    const driver = new StepDriver(page, this.nowMs);
    const passed = await page.tab.host.deadline.aside(async () => {
      await driver.play(idle(30));
      return runSteps(driver, this.plan.steps, []);
    });
    if (!passed) throw new Interruption("not-repeatable", "The template's steps did not pass a second time.");
    if (page.isVirtual) this.actions = driver.actions;
  }
}
