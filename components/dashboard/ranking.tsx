import Link from "next/link";
import { type ReactNode, useId } from "react";
import { plural } from "@/core/text/text";

interface Props {
  title: string;
  unit: string;
  whenEmpty: string;
  /** The largest first. */
  rows: { label: string; count: number; href: string }[];
}

export function Ranking({ title, unit, whenEmpty, rows }: Props): ReactNode {
  const titleId = useId();
  const most = rows[0]?.count ?? 1;
  return (
    <section aria-labelledby={titleId} className="card min-w-0 space-y-3 p-4">
      <h2 id={titleId} className="font-semibold">
        {title}
      </h2>
      {rows.length === 0 && <p className="text-muted">{whenEmpty}</p>}
      <ol className="space-y-1 empty:hidden">
        {rows.map(({ label, count, href }) => (
          <li key={href}>
            <Link
              href={href}
              prefetch={false}
              className="relative flex h-8 items-center justify-between gap-3 rounded-md px-2.5 hover:bg-page"
            >
              <span
                className="absolute inset-y-0 left-0 rounded-md bg-accent-soft"
                style={{ width: `${(100 * count) / most}%` }}
              />
              <span className="relative truncate font-medium">{label}</span>{" "}
              <span className="relative shrink-0 text-muted tabular-nums">{plural(count, unit)}</span>
            </Link>
          </li>
        ))}
      </ol>
    </section>
  );
}
