import type { Counter } from "prom-client";
import { modelHours } from "@/db/schema/model";
import { sumsOf } from "../model/spend";
import type { Meters, WorkspaceReader } from "./meters";

export function modelMetrics(meters: Meters): WorkspaceReader {
  const counter = (name: string, help: string, ...labels: string[]): Counter =>
    meters.counter(`model_${name}`, help, "workspace", "owner", ...labels);
  const calls = counter("calls", "Calls to a model.", "outcome");
  const tokens = counter("tokens", "Tokens of calls to a model.", "direction");
  const cost = counter("cost_dollars", "The cost of calls to a model whose prices are set.");
  return async (workspace, tx) => {
    const { owner, failure } = modelHours;
    const rows = await tx
      .select({ owner, failure, ...sumsOf(modelHours) })
      .from(modelHours)
      .groupBy(owner, failure);
    for (const row of rows) {
      const labels = { workspace, owner: row.owner };
      calls.inc({ ...labels, outcome: row.failure ?? "answered" }, row.calls);
      tokens.inc({ ...labels, direction: "input" }, row.inputTokens);
      tokens.inc({ ...labels, direction: "output" }, row.outputTokens);
      cost.inc(labels, Math.max(0, row.cost ?? 0));
    }
  };
}
