import { Gauge, type Registry } from "prom-client";
import { FIGURE_MEANINGS, FIGURE_NAMES } from "@/core/patches/figures";
import type { HealingFigures } from "./healing-figures";

/** Registers the gauges, and gives the function that sets them for a workspace. A rate of nothing is left out. */
export function healingGauges(registry: Registry): (workspace: string, figures: HealingFigures) => void {
  const gauge = (name: string, help: string, ...labels: string[]): Gauge =>
    new Gauge({
      name: `playproof_${name}`,
      help,
      labelNames: ["workspace", ...labels],
      registers: [registry],
    });
  const named = FIGURE_NAMES.map((name) => ({
    name,
    values: gauge(name === "effectiveness" ? "patch_effectiveness" : name, FIGURE_MEANINGS[name]),
  }));
  const samples = gauge("patch_sample_size", "The sample size of a figure of healing.", "figure");
  const inbox = gauge("patches_waiting", "Patches that are pending or blocked.");
  const proposed = gauge("patch_type_proposed", "Patches of a type proposed in 7 days.", "type");
  const rates = gauge("patch_type_success_rate", "The share of later runs in which a type held.", "type");
  const runs = gauge("patch_type_later_runs", "The sample size of a type's success rate.", "type");
  return (workspace, figures) => {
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
