import clsx from "clsx";
import Link from "next/link";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { useHydrated } from "../ui/use-hydrated";
import type { Chart, Point, Series } from "./charts";
import { AXES, Plot } from "./plot";

/** A chart is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { previousElementSibling, nextElementSibling, parentElement } = event.currentTarget;
  const targets: Record<string, Element | null | undefined> = {
    ArrowLeft: previousElementSibling,
    ArrowRight: nextElementSibling,
    Home: parentElement?.firstElementChild,
    End: parentElement?.lastElementChild,
  };
  if (!(event.key in targets) || event.altKey || event.metaKey) return;
  event.preventDefault();
  (targets[event.key] as HTMLElement | null)?.focus();
}

interface Props<Key extends string> {
  chart: Chart<Key>;
  figures: { periods: Point<NoInfer<Key>>[]; total: Point<NoInfer<Key>> };
  labelOf(from: string): string;
  /** What `total` is of. */
  totalLabel?: string;
  hrefOf(period: { from: string; to: string }): string;
}

export function ChartCard<Key extends string>({
  chart,
  figures: { periods, total },
  labelOf,
  totalLabel = "Whole range",
  hrefOf,
}: Props<Key>): ReactNode {
  const titleId = useId();
  const hydrated = useHydrated();
  const [pointed, setPointed] = useState<string>();
  const [focused, setFocused] = useState<string>();
  const active = periods.find(({ from }) => from === (pointed ?? focused));
  const tabStop = periods.find(({ from }) => from === focused) ?? periods.at(-1);
  const figureOf = (period: Point<Key>, { key }: Series<Key>): string => {
    const value: number | null = period[key];
    return value === null ? "none" : chart.format(value);
  };

  return (
    <section aria-labelledby={titleId} className="card flex min-w-0 flex-col gap-2 p-4">
      <div className="flex items-baseline justify-between gap-3">
        <h2 id={titleId} className="font-semibold">
          {chart.title}
        </h2>
        <p className="text-muted text-xs">{active ? labelOf(active.from) : totalLabel}</p>
      </div>
      <dl
        className={clsx(
          "grid gap-x-4 gap-y-1 text-xs",
          chart.series.length > 2 ? "grid-cols-2 sm:grid-cols-4" : "grid-cols-2",
        )}
      >
        {chart.series.map((series) => (
          <div key={series.key}>
            <dt className="flex items-center gap-1.5 text-muted">
              <span
                className={clsx("size-2.5 shrink-0 rounded-xs", series.patterned && "hatched")}
                style={{ backgroundColor: series.colour }}
              />
              {series.label}
            </dt>
            <dd className="font-semibold text-base tabular-nums">{figureOf(active ?? total, series)}</dd>
          </div>
        ))}
      </dl>
      {/* Labels are on the reader's clock, which the server does not know. */}
      <div className="relative mt-auto h-44">
        {hydrated && (
          <>
            <div inert className="h-full">
              <Plot chart={chart} periods={periods} labelOf={labelOf} />
            </div>
            <div className="absolute top-0 right-0 flex" style={AXES}>
              {periods.map((period) => (
                <Link
                  key={period.from}
                  href={hrefOf(period)}
                  prefetch={false}
                  tabIndex={period === tabStop ? 0 : -1}
                  aria-label={`${labelOf(period.from)}: ${chart.series.map((series) => `${series.label} ${figureOf(period, series)}`).join(", ")}`}
                  className="flex-1 rounded-sm outline-offset-0 hover:bg-accent/10"
                  onKeyDown={moveFocus}
                  onPointerEnter={() => setPointed(period.from)}
                  onPointerLeave={() => setPointed(undefined)}
                  onFocus={() => setFocused(period.from)}
                  onBlur={() => setFocused(undefined)}
                />
              ))}
            </div>
          </>
        )}
      </div>
    </section>
  );
}
