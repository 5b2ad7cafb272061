import { hasDied } from "@/core/audits/audit";
import type { StepsEnd, TemplateEvidence } from "@/core/evidence/evidence";
import type { ReplayResult } from "@/core/evidence/report";
import { isInForce, takenTemplate } from "@/core/healing/proof";
import { planOf, type Variables } from "@/core/template/variables";
import type { Role } from "../network/write-gate";
import type { Run } from "../run";
import { aroundPlay, openVisit, rehearse, takeFirstPass } from "./first-pass";

function showsGame({ isBlank, showsLoader }: StepsEnd): boolean {
  return !isBlank && !showsLoader;
}

/** Takes a saved run's steps again, on the real clock. Null if they passed as before, and its play can follow. */
export async function replaySteps(
  run: Run,
  saved: TemplateEvidence,
  role: Role,
  variables?: Variables,
): Promise<ReplayResult | null> {
  const [before, after] = aroundPlay(planOf(takenTemplate(saved), variables));
  if (before.steps.length === 0) return null;
  run.journal.begin("discovery", "Following the template again");
  const pass = await takeFirstPass(run, await openVisit(run, role, true), before, after !== null);
  await pass.page.tab.close();
  const play = saved.steps.findIndex(({ op }) => op === "play");
  const was = saved.steps.slice(0, play < 0 ? undefined : play).find(({ failure }) => failure);
  const failed = pass.outcomes.find(({ failure }) => failure);
  // The saved steps are numbered without those that patches put in.
  const places = saved.source.steps.flatMap((_, index) => [
    ...(saved.patches ?? [])
      .filter((patch) => isInForce(patch) && patch.insert && patch.index === index)
      .map(() => index),
    index,
  ]);
  const now = failed && { ...failed, index: places[failed.index] ?? failed.index };
  const result = (outcome: ReplayResult["outcome"], summary: string): ReplayResult => ({
    outcome,
    summary: run.host.keeper.mask(summary),
    original: null,
    replayed: pass.outcomes.at(-1)?.after ?? null,
    clip: null,
  });
  if (now) {
    const isSame = now.index === was?.index;
    if (!isSame && role === "copy" && run.host.writes.recording.hasSteps)
      return result(
        "unknown",
        `Step ${now.index + 1} now fails, perhaps only because the recorded session has ended. ${now.failure?.message}`,
      );
    return result(
      isSame ? "same" : "different",
      `Step ${now.index + 1} ${isSame ? "failed again" : "now fails"}. ${now.failure?.message}`,
    );
  }
  if (!pass.passed)
    return result(hasDied(saved.health) ? "same" : "different", "The page hung or crashed during the steps.");
  if (was) return result("different", `Step ${was.index + 1} no longer fails.`);
  if (!after && saved.end && pass.end && showsGame(saved.end) !== showsGame(pass.end))
    return result(
      "different",
      `The steps passed again, and the game ${showsGame(pass.end) ? "now" : "no longer"} shows.`,
    );
  if (!after) return result("same", "The steps passed again.");
  return (await rehearse(run, before, pass))
    ? null
    : result("unknown", "The steps passed again. The play after them does not repeat.");
}
