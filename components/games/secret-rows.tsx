import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";

export const KEPT = "Stored. Type to replace.";

export interface SecretRow {
  rowId: number;
  name: string;
  /** Absent while the stored one is kept. */
  value?: string;
}

interface Props {
  kind: "Header" | "Cookie";
  example: string;
  rows: SecretRow[];
  onChange(rows: SecretRow[]): void;
}

export function SecretRows({ kind, example, rows, onChange }: Props): ReactNode {
  const edit = (row: SecretRow, change: Partial<SecretRow>): void =>
    onChange(rows.map((other) => (other === row ? { ...row, ...change } : other)));
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">{kind}s</legend>
      {rows.map((row, index) => (
        <div key={row.rowId} className="grid grid-cols-[1fr_1fr_auto] gap-2">
          <input
            className="field"
            aria-label={`${kind} ${index + 1}: name`}
            placeholder={example}
            required
            autoCapitalize="off"
            value={row.name}
            onChange={(event) => edit(row, { name: event.target.value })}
          />
          <input
            className="field"
            type="password"
            autoComplete="new-password"
            aria-label={`${kind} ${index + 1}: value`}
            placeholder={row.value === undefined ? KEPT : "Value"}
            value={row.value ?? ""}
            onChange={(event) => edit(row, { value: event.target.value || undefined })}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove ${kind.toLowerCase()} ${index + 1}`}
            onClick={() => onChange(rows.filter((other) => other !== row))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        onClick={() => onChange([...rows, { rowId: (rows.at(-1)?.rowId ?? 0) + 1, name: "", value: "" }])}
      >
        Add a {kind.toLowerCase()}
      </Button>
    </fieldset>
  );
}
