import type { ReactNode } from "react";
import type { ModelBudget } from "@/core/model/model-settings";
import { BUDGET_MEASURES } from "@/core/model/workspace-model";
import { TextField } from "../forms/fields";
import { withValue } from "../forms/with-value";
import { MEASURES } from "./measures";
import type { BudgetDraft } from "./model-draft";

interface Props {
  period: "run" | "month";
  draft: BudgetDraft;
  /** The operator's, which an empty field follows. */
  ceiling?: ModelBudget;
  onChange(draft: BudgetDraft): void;
}

export function BudgetFields({ period, draft, ceiling, onChange }: Props): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-3">
      {BUDGET_MEASURES.map((measure) => {
        const { label, format } = MEASURES[measure];
        const most = ceiling?.[measure] ?? null;
        return (
          <TextField
            key={measure}
            label={`${measure === "cost" ? "Dollars" : label} a ${period}`}
            type="number"
            min={0}
            step={measure === "cost" ? "any" : 1}
            placeholder={most === null ? "No limit" : `At most ${format(most)}`}
            value={draft[measure]}
            onChange={withValue((value) => onChange({ ...draft, [measure]: value }))}
          />
        );
      })}
    </div>
  );
}
