import { z } from "zod";
import { isBaseUrl, MODEL_PROVIDERS } from "@/core/model/model-settings";

const COUNT = "A budget of calls or tokens is a whole number, 1 or more.";
const DOLLARS = "A budget in dollars is a number above 0.";
const PRICE = "Give both prices, from 0 to 10,000 dollars, or neither.";
const ADDRESS = "Enter the whole address, starting with https://, with no password or query in it.";

const count = z.int(COUNT).min(1, COUNT).nullable();
const budget = z.object({
  calls: count,
  tokens: count,
  cost: z.number(DOLLARS).positive(DOLLARS).nullable(),
});
const terms = { reviews: z.boolean(), runBudget: budget, monthBudget: budget };
const price = z.number(PRICE).min(0, PRICE).max(10_000, PRICE);

const isPlainAddress = (text: string): boolean => /^https?:\/\/[!-~]+$/i.test(text) && isBaseUrl(text);

const own = z.object({
  provider: z.enum(MODEL_PROVIDERS),
  model: z
    .string()
    .trim()
    .regex(/^[!-~]{1,200}$/, "Enter the model's name as its provider spells it, with no spaces."),
  url: z.string().trim().max(500, ADDRESS).refine(isPlainAddress, ADDRESS).optional(),
  prices: z.object({ input: price, output: price }).optional(),
});

const key = z
  .string()
  .trim()
  .regex(/^[!-~]{0,4000}$/, "A key has only letters, digits and punctuation.");

export const modelChange = z
  .object({ source: z.enum(["off", "operator", "own"]), own, key, ...terms })
  .partial();
