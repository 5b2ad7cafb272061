import { DEFAULT_RUN_BUDGET, type ModelBudget } from "@/core/model/model-settings";
import { type ModelSource, NO_LIMITS, type OwnModel } from "@/core/model/workspace-model";
import type { ModelChange } from "../api/model";

export type BudgetDraft = Record<keyof ModelBudget, string>;

/** The form's fields, as they are typed. */
export interface ModelDraft {
  source: ModelSource;
  provider: OwnModel["provider"];
  model: string;
  url: string;
  key: string;
  inputPrice: string;
  outputPrice: string;
  reviews: boolean;
  runBudget: BudgetDraft;
  monthBudget: BudgetDraft;
}

const textOf = (value: number | null | undefined): string => String(value ?? "");
const numberOf = (text: string): number | null => (text.trim() ? Number(text) : null);

function budgetDraft({ calls, tokens, cost }: ModelBudget): BudgetDraft {
  return { calls: textOf(calls), tokens: textOf(tokens), cost: textOf(cost) };
}

function budgetOf({ calls, tokens, cost }: BudgetDraft): ModelBudget {
  return { calls: numberOf(calls), tokens: numberOf(tokens), cost: numberOf(cost) };
}

/** The form for a source: as it is saved, or else as it begins. */
export function draftOf(saved: ModelChange, source = saved.source): ModelDraft {
  const fresh = { runBudget: source === "own" ? DEFAULT_RUN_BUDGET : NO_LIMITS, monthBudget: NO_LIMITS };
  const { runBudget = NO_LIMITS, monthBudget = NO_LIMITS } = source === saved.source ? saved : fresh;
  const { own, reviews = true } = saved;
  return {
    source,
    provider: own?.provider ?? "anthropic",
    model: own?.model ?? "",
    url: own?.url ?? "",
    key: "",
    inputPrice: textOf(own?.prices?.input),
    outputPrice: textOf(own?.prices?.output),
    reviews,
    runBudget: budgetDraft(runBudget),
    monthBudget: budgetDraft(monthBudget),
  };
}

export function changeOf(draft: ModelDraft): ModelChange {
  const { source, provider, model, url, key, reviews } = draft;
  if (source === "off") return { source };
  const terms = { reviews, runBudget: budgetOf(draft.runBudget), monthBudget: budgetOf(draft.monthBudget) };
  if (source === "operator") return { source, ...terms };
  const [input, output] = [numberOf(draft.inputPrice), numberOf(draft.outputPrice)];
  // One price alone is sent as it is, for the server to say what is missing.
  const prices =
    input === null && output === null
      ? undefined
      : { input: input ?? Number.NaN, output: output ?? Number.NaN };
  return { source, own: { provider, model, url: url.trim() || undefined, prices }, key, ...terms };
}
