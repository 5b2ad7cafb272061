import type { ModelBudget, ModelSettings } from "@/core/model/model-settings";
import { lowerBudget, type ModelOwner, NO_LIMITS } from "@/core/model/workspace-model";
import type { Transaction } from "@/db/client";
import { modelSettings, type StoredModelSettings } from "@/db/schema/model";
import type { Scope } from "../scope";

type Stored = Omit<StoredModelSettings, "workspaceId">;

export type Terms = Pick<Stored, "reviews" | "runBudget" | "monthBudget">;

export const UNSET: Stored = {
  source: "operator",
  own: null,
  sealedKey: null,
  reviews: true,
  runBudget: NO_LIMITS,
  monthBudget: NO_LIMITS,
};

export interface ChosenModel {
  owner: ModelOwner;
  /** The operator's hold its key. A workspace's is in `sealedKey`. */
  settings: ModelSettings;
  sealedKey: string | null;
  runBudget: ModelBudget;
  monthBudget: ModelBudget;
}

export async function storedSettings(tx: Transaction): Promise<Stored> {
  return (await tx.select().from(modelSettings))[0] ?? UNSET;
}

/** The model that a workspace's settings come to, with the budgets in force. */
export function chooseModel({ platform }: Scope, stored: Stored): ChosenModel | undefined {
  const { source, own, sealedKey, reviews, runBudget, monthBudget } = stored;
  if (source === "own" && own) {
    return { owner: source, settings: { ...own, reviews }, sealedKey, runBudget, monthBudget };
  }
  const operator = platform.config.model;
  if (source !== "operator" || !operator) return undefined;
  // Lowered here and not only on saving, since the operator may tighten them afterwards.
  return {
    owner: source,
    settings: { ...operator.settings, reviews: reviews && operator.settings.reviews },
    sealedKey: null,
    runBudget: lowerBudget(runBudget, operator.runBudget),
    monthBudget: lowerBudget(monthBudget, operator.monthBudget),
  };
}
