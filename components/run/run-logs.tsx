import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Report } from "@/core/evidence/report";
import { capitalise, formatClock } from "../ui/format";
import { Section } from "../ui/section";

interface Props extends Pick<Report, "actions" | "decisions"> {
  /** Known only once the run has its report. */
  log: Report["log"] | undefined;
}

export function RunLogs({ actions, decisions, log }: Props): ReactNode {
  return (
    <Section title="Logs">
      <div className="card divide-y overflow-hidden">
        <LogTable
          title="Actions"
          columns={["Phase", "Action", "Why", "Outcome"]}
          rows={actions.map((row) => ({
            at: row.elapsedMs,
            cells: [capitalise(row.phase), row.action, row.reasoning, row.outcome],
          }))}
        />
        <LogTable
          title="Decisions"
          columns={["Phase", "Decision", "Why", "Confidence"]}
          rows={decisions.map((row) => ({
            at: row.elapsedMs,
            cells: [
              capitalise(row.phase),
              row.decision,
              row.reasoning,
              row.confidence === null ? "" : `${Math.round(row.confidence)}%`,
            ],
          }))}
        />
        {log && (
          <LogTable
            title="Browser log"
            columns={["Level", "Source", "Text"]}
            rows={log.map((row) => ({
              at: row.elapsedMs,
              cells: [capitalise(row.level), capitalise(row.source), row.text],
            }))}
          />
        )}
      </div>
    </Section>
  );
}

interface LogTableProps {
  title: string;
  columns: string[];
  rows: { at: number; cells: string[] }[];
}

function LogTable({ title, columns, rows }: LogTableProps): ReactNode {
  // A log can be long, so it is drawn only while it is open.
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex list-none items-center gap-3 px-4 py-3 font-medium -outline-offset-2">
        <ChevronRight className="size-4 text-muted group-open:rotate-90" />
        {title}
        <span className="rounded-full bg-sunken px-2 text-muted text-xs tabular-nums leading-5">
          {rows.length}
        </span>
      </summary>
      {open && rows.length === 0 && <p className="px-4 pb-4 text-muted">Nothing has been recorded.</p>}
      {open && rows.length > 0 && (
        <section
          aria-label={title}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
          tabIndex={0}
          className="max-h-112 overflow-auto border-t -outline-offset-2"
        >
          <table className="w-full min-w-160 text-left text-xs">
            <thead className="sticky top-0 bg-sunken text-muted">
              <tr>
                {["Time", ...columns].map((column) => (
                  <th key={column} className="px-4 py-2 font-medium">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody className="divide-y align-top">
              {rows.map(({ at, cells }, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: records have no identity, and rows hold no state.
                <tr key={index}>
                  <td className="w-0 px-4 py-2 text-muted tabular-nums">{formatClock(at)}</td>
                  {columns.map((column, position) => (
                    <td key={column} className="wrap-anywhere min-w-28 px-4 py-2">
                      {cells[position]}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </details>
  );
}
