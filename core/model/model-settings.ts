import { plural } from "../text/text";
import type { ModelUsage } from "./model";

export const MODEL_PROVIDERS = ["anthropic", "openai", "google", "openai-compatible"] as const;

export type ModelProvider = (typeof MODEL_PROVIDERS)[number];

export interface ModelSettings {
  provider: ModelProvider;
  model: string;
  /** In place of the provider's own. `openai-compatible` has none of its own. */
  url?: string;
  key?: string;
  /** In US dollars for a million tokens. */
  prices?: { input: number; output: number };
  reviews: boolean;
  /** How long one answer may take. Absent for the default. */
  limitSeconds?: number;
}

/** Null is no limit. */
export interface ModelBudget {
  calls: number | null;
  tokens: number | null;
  /** In US dollars. */
  cost: number | null;
}

export const DEFAULT_RUN_BUDGET: ModelBudget = { calls: 20, tokens: 200_000, cost: null };

/** The limit that is spent, such as `20 calls`, `200,000 tokens` or `$0.5`. */
export function exceededBudget(usage: ModelUsage, budget: ModelBudget): string | null {
  if (budget.calls !== null && usage.calls >= budget.calls) return plural(budget.calls, "call");
  if (budget.tokens !== null && usage.inputTokens + usage.outputTokens >= budget.tokens)
    return plural(budget.tokens, "token");
  if (budget.cost !== null && usage.cost !== null && usage.cost >= budget.cost) return `$${budget.cost}`;
  return null;
}

/** Reads `provider/model`. The model's own name may have slashes. */
export function parseModelName(name: string): Pick<ModelSettings, "provider" | "model"> | null {
  const [, prefix, model] = /^([^/]+)\/(\S+)$/.exec(name) ?? [];
  const provider = MODEL_PROVIDERS.find((known) => known === prefix);
  return provider && model ? { provider, model } : null;
}

/** A model's address is stored and shown in the clear, so it must have no place for a secret. */
export function isBaseUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}
