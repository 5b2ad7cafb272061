import { type ModelSource, nameOfModel, type OwnModel } from "@/core/model/workspace-model";
import { inScope, type Scope } from "../scope";
import type { Terms } from "./choose-model";
import { chooseModel, storedSettings } from "./choose-model";
import { type MonthSpend, selectMonth } from "./spend";

export interface ModelSettingsView extends Terms {
  source: ModelSource;
  own: OwnModel | null;
  hasKey: boolean;
  /** What the operator offers. */
  operator: (Terms & { name: string }) | null;
  month: MonthSpend | null;
}

/** Never a key, nor the address of the operator's model. */
export function getModelSettings(scope: Scope, now = Date.now()): Promise<ModelSettingsView> {
  const offered = scope.platform.config.model;
  return inScope(scope, async (tx) => {
    const stored = await storedSettings(tx);
    const { own, sealedKey, reviews, runBudget, monthBudget } = stored;
    const chosen = chooseModel(scope, stored);
    return {
      source: chosen?.owner ?? "off",
      own,
      hasKey: sealedKey !== null,
      reviews,
      runBudget,
      monthBudget,
      operator: offered
        ? {
            name: nameOfModel(offered.settings),
            reviews: offered.settings.reviews,
            runBudget: offered.runBudget,
            monthBudget: offered.monthBudget,
          }
        : null,
      month: chosen ? await selectMonth(tx, chosen, now) : null,
    };
  });
}
