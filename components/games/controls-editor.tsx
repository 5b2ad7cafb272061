import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { CONTROL_KINDS, type ControlKind } from "@/core/evidence/report";
import { Button } from "../ui/button";
import { capitalise } from "../ui/format";
import type { ControlRow } from "./settings-draft";

interface Props {
  rows: ControlRow[];
  onChange(rows: ControlRow[]): void;
}

export function ControlsEditor({ rows, onChange }: Props): ReactNode {
  const edit = (row: ControlRow, change: Partial<ControlRow>): void =>
    onChange(rows.map((other) => (other === row ? { ...row, ...change } : other)));
  const add = (): void =>
    onChange([...rows, { rowId: (rows.at(-1)?.rowId ?? 0) + 1, kind: "key", input: "" }]);
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-0.5 font-medium">Controls to try first</legend>
      <p className="text-muted text-xs">
        Optional. Playproof finds controls by itself, and proves these like any other.
      </p>
      {rows.map((row, index) => (
        <div
          key={row.rowId}
          className="grid grid-cols-[6rem_1fr_auto] gap-2 sm:grid-cols-[7rem_1fr_1fr_auto]"
        >
          <select
            className="field"
            aria-label={`Control ${index + 1}: kind`}
            value={row.kind}
            onChange={(event) => edit(row, { kind: event.target.value as ControlKind })}
          >
            {CONTROL_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {capitalise(kind)}
              </option>
            ))}
          </select>
          <input
            className="field"
            aria-label={`Control ${index + 1}: ${row.kind === "key" ? "key" : "place"}`}
            placeholder={row.kind === "key" ? "left, space or W" : "center, offset:x,y or a selector"}
            required={row.kind === "key"}
            autoCapitalize="off"
            value={row.input}
            onChange={(event) => edit(row, { input: event.target.value })}
          />
          <input
            className="field max-sm:order-last max-sm:col-span-2"
            aria-label={`Control ${index + 1}: what it does`}
            placeholder="What it does, such as jump"
            value={row.name ?? ""}
            onChange={(event) => edit(row, { name: event.target.value })}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove control ${index + 1}`}
            onClick={() => onChange(rows.filter((other) => other !== row))}
          />
        </div>
      ))}
      <Button icon={Plus} onClick={add}>
        Add a control
      </Button>
    </fieldset>
  );
}
