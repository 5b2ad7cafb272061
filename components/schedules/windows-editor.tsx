import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { TextField } from "../forms/fields";
import { withValue } from "../forms/with-value";
import { Button } from "../ui/button";
import { Chip } from "../ui/chip";
import { toggled } from "../ui/toggled";
import type { MaintenanceWindow, WindowRow } from "./schedule-draft";

const DAYS = Object.entries({ Mon: 1, Tue: 2, Wed: 3, Thu: 4, Fri: 5, Sat: 6, Sun: 0 });

interface Props {
  legend: string;
  hint: string;
  windows: WindowRow[];
  onChange(windows: WindowRow[]): void;
}

export function WindowsEditor({ legend, hint, windows, onChange }: Props): ReactNode {
  const add = (window: MaintenanceWindow): void =>
    onChange([...windows, { rowId: (windows.at(-1)?.rowId ?? 0) + 1, window }]);
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="mb-1 font-medium">{legend}</legend>
      <p className="text-muted text-xs">{hint} A weekly window may run past midnight.</p>
      {windows.map((row, index) => (
        <fieldset
          key={row.rowId}
          aria-label={`Window ${index + 1}`}
          className="flex min-w-0 items-start gap-2 rounded-lg border p-3"
        >
          <WindowFields
            window={row.window}
            onChange={(window) => onChange(windows.with(index, { ...row, window }))}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove window ${index + 1}`}
            onClick={() => onChange(windows.toSpliced(index, 1))}
          />
        </fieldset>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} onClick={() => add({ days: [0], start: "02:00", end: "04:00" })}>
          Weekly window
        </Button>
        <Button icon={Plus} onClick={() => add({ from: "", to: "" })}>
          One-off window
        </Button>
      </div>
    </fieldset>
  );
}

function WindowFields({
  window,
  onChange,
}: {
  window: MaintenanceWindow;
  onChange(window: MaintenanceWindow): void;
}): ReactNode {
  return (
    <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-2">
      {"from" in window ? (
        <>
          <TextField
            label="From"
            type="datetime-local"
            value={window.from}
            onChange={withValue((from) => onChange({ ...window, from }))}
          />
          <TextField
            label="Until"
            type="datetime-local"
            value={window.to}
            onChange={withValue((to) => onChange({ ...window, to }))}
          />
        </>
      ) : (
        <>
          <div className="flex flex-wrap gap-1.5 sm:col-span-2">
            {DAYS.map(([name, day]) => (
              <Chip
                key={name}
                aria-pressed={window.days.includes(day)}
                onClick={() => onChange({ ...window, days: toggled(window.days, day) })}
              >
                {name}
              </Chip>
            ))}
          </div>
          <TextField
            label="From"
            type="time"
            value={window.start}
            onChange={withValue((start) => onChange({ ...window, start }))}
          />
          <TextField
            label="Until"
            type="time"
            value={window.end}
            onChange={withValue((end) => onChange({ ...window, end }))}
          />
        </>
      )}
    </div>
  );
}
