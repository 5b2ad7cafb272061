import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text/text";
import { Button } from "./button";
import { toggled } from "./toggled";
import { useHydrated } from "./use-hydrated";

interface Selection {
  ids: string[];
  set(ids: string[]): void;
}

export function useSelection(): Selection {
  const [ids, set] = useState<string[]>([]);
  return { ids, set };
}

interface RowProps {
  id: string;
  name: string;
  /** Absent for a row that cannot be selected. */
  selection?: Selection;
  children: ReactNode;
}

export function SelectableRow({ id, name, selection, children }: RowProps): ReactNode {
  const hydrated = useHydrated();
  return (
    <li className="flex">
      {selection && (
        <label className="flex items-center pr-1 pl-3">
          <input
            type="checkbox"
            aria-label={`Select ${name}`}
            className="size-4 accent-action"
            disabled={!hydrated}
            checked={selection.ids.includes(id)}
            onChange={() => selection.set(toggled(selection.ids, id))}
          />
        </label>
      )}
      <div className="min-w-0 flex-1">{children}</div>
    </li>
  );
}

interface BarProps<Row> {
  selection: Selection;
  /** An action reaches only these, so never a row that a filter has hidden since. */
  shown: Row[];
  noun: string;
  children(chosen: Row[]): ReactNode;
}

export function SelectionBar<Row extends { id: string }>({
  selection,
  shown,
  noun,
  children,
}: BarProps<Row>): ReactNode {
  const chosen = shown.filter(({ id }) => selection.ids.includes(id));
  if (chosen.length === 0) return null;
  return (
    <section
      aria-label="Selection"
      className="card sticky bottom-4 flex flex-wrap items-center gap-2 border-line-strong p-3 shadow-lg"
    >
      <p role="status" className="pl-1 font-medium">
        {plural(chosen.length, noun)} selected
      </p>
      {chosen.length < shown.length && (
        <Button variant="quiet" onClick={() => selection.set(shown.map(({ id }) => id))}>
          Select all {shown.length}
        </Button>
      )}
      <span className="flex-1" />
      {children(chosen)}
      <Button variant="quiet" icon={X} aria-label="Clear the selection" onClick={() => selection.set([])} />
    </section>
  );
}
