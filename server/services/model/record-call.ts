import { sql } from "drizzle-orm";
import { HOUR, iso, startOf } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { modelCalls, modelHours } from "@/db/schema/model";
import { found } from "../refusal";

/** Stores a call, and adds it to its hour's sums. */
export async function recordCall(tx: Transaction, call: typeof modelCalls.$inferInsert): Promise<void> {
  const stored = found(await tx.insert(modelCalls).values(call).returning(), "call");
  const { workspaceId, at, device, owner, failure } = modelHours;
  await tx
    .insert(modelHours)
    .values({ ...stored, at: iso(startOf(HOUR, Date.parse(stored.createdAt))), calls: 1 })
    .onConflictDoUpdate({
      target: [workspaceId, at, device, owner, failure],
      set: {
        calls: sql`model_hours.calls + 1`,
        inputTokens: sql`model_hours.input_tokens + excluded.input_tokens`,
        outputTokens: sql`model_hours.output_tokens + excluded.output_tokens`,
        cost: sql`coalesce(model_hours.cost + excluded.cost, model_hours.cost, excluded.cost)`,
      },
    });
}
