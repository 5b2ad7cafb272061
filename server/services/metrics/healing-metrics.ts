import type { Gauge } from "prom-client";
import { FIGURE_MEANINGS, FIGURE_NAMES } from "@/core/patches/figures";
import { selectHealingFigures } from "../healing/healing-figures";
import type { Meters, WorkspaceReader } from "./meters";

/** A rate of nothing is left out. */
export function healingMetrics(meters: Meters): WorkspaceReader {
  const gauge = (name: string, help: string, ...labels: string[]): Gauge =>
    meters.gauge(name, help, "workspace", ...labels);
  const named = FIGURE_NAMES.map((name) => ({
    name,
    values: gauge(name === "effectiveness" ? "patch_effectiveness" : name, FIGURE_MEANINGS[name]),
  }));
  const samples = gauge("patch_sample_size", "The sample size of a figure of healing.", "figure");
  const inbox = gauge("patches_waiting", "Patches that are pending or blocked.");
  const proposed = gauge("patch_type_proposed", "Patches of a type proposed in 7 days.", "type");
  const rates = gauge("patch_type_success_rate", "The share of later runs in which a type held.", "type");
  const runs = gauge("patch_type_later_runs", "The sample size of a type's success rate.", "type");
  return async (workspace, tx, now) => {
    const figures = await selectHealingFigures(tx, now);
    inbox.set({ workspace }, figures.inbox);
    for (const { name, values } of named) {
      const { value, sampleSize } = figures[name];
      if (value !== null) values.set({ workspace }, value);
      samples.set({ workspace, figure: name }, sampleSize);
    }
    for (const { type, successRate, ...counts } of figures.types) {
      proposed.set({ workspace, type }, counts.proposed.value ?? 0);
      runs.set({ workspace, type }, successRate.sampleSize);
      if (successRate.value !== null) rates.set({ workspace, type }, successRate.value);
    }
  };
}
