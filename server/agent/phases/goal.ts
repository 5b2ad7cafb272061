import { NO_MODEL, type StepOpinion } from "@/core/model/opinion";
import { crowding } from "../crowding";
import { isSurvivable } from "../interruptions";
import type { Advisor } from "../model/advisor";
import { Pilot } from "../model/pilot";
import type { Run } from "../run";
import type { CheckState } from "./check-state";
import type { Sitting } from "./sitting";

async function pursue(
  advisor: Advisor,
  sitting: Sitting,
  goal: string,
  state: CheckState,
): Promise<StepOpinion> {
  const { player } = sitting;
  const pilot = new Pilot(player, {
    goal,
    async startOver() {
      // Only twins are sure to come to the same moment again.
      if (player.prober.method !== "twin") return false;
      await player.rewind(player.map.route.timeline);
      return true;
    },
  });
  await pilot.startOver();
  await pilot.repeat(state.earlierVision?.toGoal ?? []);
  const opinion = await pilot.fly(advisor);
  if (opinion.answer === "yes") advisor.evidence.toGoal = pilot.moves;
  await sitting.markEnding(opinion.answer === "yes" ? "Goal" : "Short of the goal");
  return opinion;
}

/** Once play is proved, has the model play toward the template's goal. Tells whether the later steps can follow. */
export async function playToGoal(run: Run, state: CheckState, sitting: Sitting): Promise<boolean> {
  const { advisor, host, journal, limitsMs } = run;
  const goal = state.plan?.steps.find((step) => step.op === "play")?.goal;
  const outcome = state.evidence.template?.steps.find(({ op }) => op === "play");
  if (!goal || !outcome) return true;
  host.deadline.allow(limitsMs.exploration * crowding());
  outcome.opinion = advisor
    ? await pursue(advisor, sitting, goal, state).catch((error): StepOpinion => {
        if (!isSurvivable(error)) throw error;
        return { answer: "no", reason: error.message };
      })
    : NO_MODEL;
  const { last } = sitting.player.sight;
  outcome.after = last && journal.album.save(last);
  const isReached = outcome.opinion.answer === "yes";
  journal.decide(
    isReached ? "The model takes the goal for reached" : "The goal is not reached",
    outcome.opinion.reason,
  );
  return isReached;
}
