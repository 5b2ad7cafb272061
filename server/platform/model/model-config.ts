import { z } from "zod";
import {
  DEFAULT_RUN_BUDGET,
  isBaseUrl,
  MODEL_PROVIDERS,
  type ModelBudget,
  type ModelSettings,
  parseModelName,
} from "@/core/model/model-settings";

export interface ModelConfig {
  settings: ModelSettings;
  runBudget: ModelBudget;
  /** For each workspace that uses the operator's model. */
  monthBudget: ModelBudget;
}

const COUNT_RULE = "must be a whole number above 0";
const COST_RULE = "must be US dollars above 0, such as 0.50";
const SECONDS_RULE = "must be from 1 to 300";
const count = z.coerce.number(COUNT_RULE).int(COUNT_RULE).positive(COUNT_RULE).optional();
const cost = z.coerce.number(COST_RULE).positive(COST_RULE).optional();

export const modelVariables = z.object({
  PLAYPROOF_MODEL: z
    .string()
    .refine(
      parseModelName,
      `must be provider/model, where the provider is one of ${MODEL_PROVIDERS.join(", ")}`,
    )
    .optional(),
  PLAYPROOF_MODEL_URL: z
    .string()
    .refine(isBaseUrl, "must be an address with no password or query, such as http://localhost:11434/v1")
    .optional(),
  PLAYPROOF_MODEL_KEY: z
    .string()
    .regex(/^[!-~]+$/, "must be ASCII, with no spaces")
    .optional(),
  PLAYPROOF_MODEL_PRICES: z
    .string()
    .regex(
      /^\d*\.?\d+ *, *\d*\.?\d+$/,
      "must be US dollars for a million input and output tokens, such as 3,15",
    )
    .optional(),
  PLAYPROOF_MODEL_REVIEW: z.stringbool("must be true or false").default(true),
  PLAYPROOF_MODEL_SECONDS: z.coerce
    .number(SECONDS_RULE)
    .min(1, SECONDS_RULE)
    .max(300, SECONDS_RULE)
    .optional(),
  PLAYPROOF_MODEL_RUN_CALLS: count,
  PLAYPROOF_MODEL_RUN_TOKENS: count,
  PLAYPROOF_MODEL_RUN_COST: cost,
  PLAYPROOF_MODEL_MONTH_CALLS: count,
  PLAYPROOF_MODEL_MONTH_TOKENS: count,
  PLAYPROOF_MODEL_MONTH_COST: cost,
});

type Values = z.infer<typeof modelVariables>;

/** Each setting that is missing, and what calls for it. */
export function missingModelSettings(values: Values): [name: string, because: string][] {
  const provider = parseModelName(values.PLAYPROOF_MODEL ?? "")?.provider;
  if (!provider) return [];
  const missing: [string, string][] = [];
  if (!values.PLAYPROOF_MODEL_URL) {
    if (provider === "openai-compatible") missing.push(["PLAYPROOF_MODEL_URL", "an openai-compatible model"]);
    else if (!values.PLAYPROOF_MODEL_KEY) missing.push(["PLAYPROOF_MODEL_KEY", "PLAYPROOF_MODEL"]);
  }
  for (const name of ["PLAYPROOF_MODEL_RUN_COST", "PLAYPROOF_MODEL_MONTH_COST"] as const)
    if (values[name] && !values.PLAYPROOF_MODEL_PRICES) missing.push(["PLAYPROOF_MODEL_PRICES", name]);
  return missing;
}

export function modelConfig(values: Values): ModelConfig | undefined {
  const name = parseModelName(values.PLAYPROOF_MODEL ?? "");
  if (!name) return undefined;
  const [input, output] = values.PLAYPROOF_MODEL_PRICES?.split(",").map(Number) ?? [];
  return {
    settings: {
      ...name,
      url: values.PLAYPROOF_MODEL_URL,
      key: values.PLAYPROOF_MODEL_KEY,
      prices: input === undefined || output === undefined ? undefined : { input, output },
      reviews: values.PLAYPROOF_MODEL_REVIEW,
      limitSeconds: values.PLAYPROOF_MODEL_SECONDS,
    },
    runBudget: {
      calls: values.PLAYPROOF_MODEL_RUN_CALLS ?? DEFAULT_RUN_BUDGET.calls,
      tokens: values.PLAYPROOF_MODEL_RUN_TOKENS ?? DEFAULT_RUN_BUDGET.tokens,
      cost: values.PLAYPROOF_MODEL_RUN_COST ?? DEFAULT_RUN_BUDGET.cost,
    },
    monthBudget: {
      calls: values.PLAYPROOF_MODEL_MONTH_CALLS ?? null,
      tokens: values.PLAYPROOF_MODEL_MONTH_TOKENS ?? null,
      cost: values.PLAYPROOF_MODEL_MONTH_COST ?? null,
    },
  };
}
