import { and, desc, eq, inArray } from "drizzle-orm";
import { forSharing } from "@/core/healing/apply";
import { type Patch, patchKey } from "@/core/healing/patch";
import type { HealingContext } from "@/core/healing/settings";
import { policyAt } from "@/core/patches/policy";
import { presentKey } from "@/core/patches/present-key";
import { REFUSED_STATUSES } from "@/core/patches/status";
import { patches } from "@/db/schema/healing";
import { isFullRun, type Run, runs, speaksForGame } from "@/db/schema/runs";
import { templates } from "@/db/schema/templates";
import type { RunAttempt } from "../evidence/locations";
import { sameCheck } from "../monitors/same-check";
import { sharingOf } from "../patches/fit-patch";
import { inScope, type Scope } from "../scope";
import { latestSteps } from "../templates/find-template";
import { viewPolicy } from "./manage-policy";
import { selectRecommendations } from "./recommendations";

interface RunHealing {
  healing?: HealingContext;
  /** Whatever its address or build: a change between builds is what there is to heal. */
  lastPassing?: RunAttempt;
}

/** Nothing for a trial or a condition. The policy is that of the template's project, since the template is what changes. */
export async function healingOfRun(scope: Scope, run: Run, now = Date.now()): Promise<RunHealing> {
  const { templateId } = run;
  if (!templateId || run.trigger === "trial" || run.condition) return {};
  return inScope(scope, async (tx) => {
    const [template] = await tx.select().from(templates).where(eq(templates.id, templateId));
    const policy = template && (await viewPolicy(tx, template.projectId)).effective;
    if (!policy?.enabled) return {};
    const refused = await tx
      .select({ key: patches.key, patch: patches.patch })
      .from(patches)
      .where(and(eq(patches.templateId, templateId), inArray(patches.status, REFUSED_STATUSES)));
    const [lastPassing] = await tx
      .select({ workspaceId: runs.workspaceId, id: runs.id, attempt: runs.attempt })
      .from(runs)
      .where(
        and(sameCheck(runs, run), speaksForGame, isFullRun, inArray(runs.verdict, ["playable", "degraded"])),
      )
      .orderBy(desc(runs.createdAt))
      .limit(1);
    const steps = refused.length > 0 ? await latestSteps(tx, templateId) : [];
    // A refusal holds when its step is renamed, and when the template comes to be shared and the patch takes its other form.
    const keysOf = (patch: Patch): string[] =>
      [patch, forSharing(patch) ?? patch].flatMap((form) => [patchKey(form), presentKey(steps, form)]);
    const healing = {
      ...policyAt(policy, now),
      sharedWith: await sharingOf(tx, templateId, run),
      trusted: (await selectRecommendations(tx)).map(({ pattern }) => pattern),
      refused: [...new Set(refused.flatMap(({ key, patch }) => [key, ...keysOf(patch)]))],
    };
    return { healing, lastPassing };
  });
}
