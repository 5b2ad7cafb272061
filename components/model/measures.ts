import type { ModelBudget } from "@/core/model/model-settings";
import { formatCount, formatDollars } from "../ui/format";

export const MEASURES: Record<keyof ModelBudget, { label: string; format(value: number): string }> = {
  calls: { label: "Calls", format: formatCount },
  tokens: { label: "Tokens", format: formatCount },
  cost: { label: "Cost", format: formatDollars },
};
