import { nameOfModel } from "@/core/model/workspace-model";
import { testModel } from "@/server/platform/model/test-model";
import { recordAudit } from "../audit/record-audit";
import { Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { chooseModel, storedSettings } from "./choose-model";
import { openChosen } from "./workspace-model";

/** Asks the saved model one question, which counts as any other call does. */
export async function testModelSettings(scope: Scope): Promise<{ ok: boolean; detail: string }> {
  const chosen = chooseModel(scope, await inScope(scope, storedSettings));
  if (!chosen) throw new Refusal("CONFLICT", "Choose a model and save it first.");
  if (!(await scope.platform.limits.modelTestsByWorkspace.take(scope.workspaceId))) {
    throw new Refusal("TOO_MANY_REQUESTS", "That is many tests. Wait ten minutes before the next.");
  }
  await inScope(scope, (tx) =>
    recordAudit(scope, tx, "model.tested", { id: scope.workspaceId, name: nameOfModel(chosen.settings) }),
  );
  const { ok, detail, fix } = await testModel(openChosen(scope, chosen));
  // Only the operator can act on advice about the operator's model.
  return { ok, detail: fix && chosen.owner === "own" ? `${detail} ${fix}` : detail };
}
