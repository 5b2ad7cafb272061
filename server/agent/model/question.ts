import type { InteractionOutcome } from "@/core/engine/plan";
import { ANSWER } from "@/core/guided/prompts";
import { NO_MODEL, type StepOpinion } from "@/core/model/opinion";
import type { InteractionStep } from "@/core/template/steps";
import type { StepDriver } from "../engine/step-driver";
import type { Advisor } from "./advisor";

const LOOK_AGAIN_MS = 1000;
const OWN_WORK_MS = 60_000;

async function look(advisor: Advisor, { page }: StepDriver, question: string): Promise<StepOpinion> {
  const picture = await advisor.view(await page.picture(), page.tab);
  const reply = await advisor.ask("question", { question }, [picture], ANSWER);
  if (reply.failure) return { answer: "unanswered", reason: reply.failure.message };
  const { answer, reason } = reply.answer;
  return { answer: answer === "unsure" ? "unanswered" : answer, reason };
}

/** Takes an `expect_visual` step. A frame may catch a fade, so a no is asked again. */
export async function askAboutFrame(
  advisor: Advisor | undefined,
  driver: StepDriver,
  { question, retries = 1 }: InteractionStep<"expect_visual">,
  outcome: InteractionOutcome,
): Promise<void> {
  driver.page.tab.host.deadline.allow(OWN_WORK_MS);
  for (; ; await driver.wait(LOOK_AGAIN_MS)) {
    outcome.attempts++;
    const opinion = advisor ? await look(advisor, driver, question) : NO_MODEL;
    if (opinion.answer !== "unanswered" || !outcome.opinion) outcome.opinion = opinion;
    if (opinion.answer !== "no" || outcome.attempts > retries) return;
  }
}
