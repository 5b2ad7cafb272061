import { InvalidArgumentError } from "commander";
import { addUsage, type ModelUsage } from "@/core/model/model";
import { MODEL_PROVIDERS, parseModelName } from "@/core/model/model-settings";
import { usageWords } from "@/server/cli/wording";
import { loadModelConfig } from "@/server/platform/config";
import type { ModelConfig } from "@/server/platform/model/model-config";

export function modelName(text: string): string {
  if (parseModelName(text)) return text;
  throw new InvalidArgumentError(`Use provider/model. The providers are ${MODEL_PROVIDERS.join(", ")}.`);
}

/** Only the flag turns a model on, so a developer's environment cannot change a benchmark or be billed for one. */
export function benchModel(name: string | undefined): ModelConfig | undefined {
  return name ? loadModelConfig({ ...process.env, PLAYPROOF_MODEL: name }) : undefined;
}

/** What the checks spent, for each model. Empty if they had none. */
export function modelLines(checks: { model?: { name: string; usage: ModelUsage } }[]): string[] {
  const used = checks.flatMap(({ model }) => model ?? []);
  return [...new Set(used.map(({ name }) => name))].map((name) => {
    const usages = used.filter((model) => model.name === name).map(({ usage }) => usage);
    const total = usages.reduce(addUsage);
    return `Model: ${name}. Checks: ${usages.length}. Used: ${usageWords(total)}.`;
  });
}
