import clsx from "clsx";
import type { ReactNode } from "react";
import { BUDGET_MEASURES } from "@/core/model/workspace-model";
import type { MonthSpend } from "../api/model";
import { MEASURES } from "./measures";

export function MonthBudget({ month: { model, usage, budget } }: { month: MonthSpend }): ReactNode {
  const used = { ...usage, tokens: usage.inputTokens + usage.outputTokens };
  const meters = BUDGET_MEASURES.map((measure) => {
    const [value, limit] = [used[measure], budget[measure]];
    const share = limit === null ? null : limit === 0 ? 1 : Math.min(1, (value ?? 0) / limit);
    return { ...MEASURES[measure], value, limit, share };
  });
  return (
    <div className="card flex min-w-0 flex-col gap-3 p-4">
      <div>
        <h3 className="font-semibold">This month</h3>
        <p className="wrap-anywhere text-muted text-xs">
          The whole workspace since the 1st (UTC). It now uses {model}.
        </p>
      </div>
      <dl className="space-y-3">
        {meters.map(({ label, format, value, limit, share }) => (
          <div key={label} className="flex flex-wrap items-baseline justify-between gap-y-1.5">
            <dt className="text-muted">{label}</dt>
            <dd className="text-muted tabular-nums">
              <span className="font-semibold text-ink">{value === null ? "–" : format(value)}</span>
              {limit === null ? ", no limit" : ` of ${format(limit)}`}
            </dd>
            {share !== null && (
              <dd aria-hidden className="h-2 w-full overflow-hidden rounded-full bg-sunken">
                <div
                  className={clsx("h-full rounded-full", share < 1 ? "bg-accent" : "bg-warn")}
                  style={{ width: `${100 * share}%` }}
                />
              </dd>
            )}
          </div>
        ))}
      </dl>
      {meters.some(({ share }) => share === 1) && (
        <p className="rounded-lg bg-warn-soft px-3 py-2 text-warn">
          The budget is spent. Games are checked without the model until next month.
        </p>
      )}
    </div>
  );
}
