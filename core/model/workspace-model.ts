import type { ModelBudget, ModelSettings } from "./model-settings";

export type ModelOwner = "operator" | "own";
export type ModelSource = "off" | ModelOwner;

/** A workspace's own model, less its key. */
export type OwnModel = Pick<ModelSettings, "provider" | "model" | "url" | "prices">;

export const BUDGET_MEASURES = ["calls", "tokens", "cost"] as const;

export const NO_LIMITS: ModelBudget = { calls: null, tokens: null, cost: null };

/** The tighter of each limit. */
export function lowerBudget(a: ModelBudget, b: ModelBudget): ModelBudget {
  const lower = (measure: keyof ModelBudget): number | null => {
    const limits = [a[measure], b[measure]].filter((limit) => limit !== null);
    return limits.length > 0 ? Math.min(...limits) : null;
  };
  return { calls: lower("calls"), tokens: lower("tokens"), cost: lower("cost") };
}

export function nameOfModel({ provider, model }: OwnModel): string {
  return `${provider}/${model}`;
}
