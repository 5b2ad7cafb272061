import type { ReactNode } from "react";
import { Options } from "../forms/fields";
import { useHydrated } from "../ui/use-hydrated";

interface Props<Value extends string> {
  label: string;
  /** What the empty choice says. */
  all: string;
  value: Value | null;
  options: (readonly [value: Value, label: string])[];
  onChange(value: Value | null): void;
}

export function FilterSelect<Value extends string>({
  label,
  all,
  value,
  options,
  onChange,
}: Props<Value>): ReactNode {
  // A link may name a tag or a project that has since gone.
  const gone = value !== null && !options.some(([known]) => known === value);
  return (
    <select
      aria-label={label}
      className="field w-auto flex-1 basis-32 sm:max-w-44"
      disabled={!useHydrated()}
      value={value ?? ""}
      onChange={(event) => onChange((event.target.value as Value) || null)}
    >
      <option value="">{all}</option>
      {gone && <option>{value}</option>}
      <Options choices={options} />
    </select>
  );
}
