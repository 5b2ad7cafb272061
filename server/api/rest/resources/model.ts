import { z } from "zod";
import { getModelUsage } from "@/server/services/model/get-usage";
import { figureFilter } from "../../inputs/monitoring";
import { endpoint, type Resource } from "../endpoint";

const usage = z.object({
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cost: z.number().nullable().describe("In US dollars, of the calls that had prices. Null if none had."),
});
const period = usage.extend({ from: z.string(), to: z.string(), answered: z.int(), failures: z.int() });
const limit = z.number().nullable();

export const model: Resource = {
  name: "model",
  description: "What the workspace's vision model has been asked, and what that cost.",
  endpoints: [
    endpoint("GET /model/usage", {
      name: "getModelUsage",
      summary: "Read calls, tokens, cost and failures by period, and this month's use of the budget",
      query: figureFilter,
      answer: z.object({
        span: z.enum(["hour", "day"]),
        total: period,
        periods: z.array(period),
        month: z
          .object({
            model: z.string(),
            usage,
            budget: z.object({ calls: limit, tokens: limit, cost: limit }),
          })
          .nullable()
          .describe("Of the whole workspace, in the calendar month (UTC). Null with no model."),
      }),
      handle: ({ scope, query }) => getModelUsage(scope, query),
    }),
  ],
};
