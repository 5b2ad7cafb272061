import type { Model } from "@/core/model/model";
import type { ModelConfig } from "./model-config";
import { openModel } from "./open-model";

/** The environment's model, for one check on this machine. Its address is the user's own, so it may be private. */
export function openOperatorModel({ settings, runBudget }: ModelConfig): Model {
  return openModel(settings, { reach: { allowPrivate: "all" }, budget: runBudget });
}
