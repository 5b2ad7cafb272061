import type { ComponentProps, ReactNode } from "react";
import { Field } from "./field";

interface TextProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: string;
  onChange(text: string): void;
}

export function TextField({ label, hint, onChange, ...rest }: TextProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input autoComplete="off" {...rest} {...control} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  hint?: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function SelectField<Value extends string>({
  label,
  hint,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value as Value)}>
          {options.map(([known, text]) => (
            <option key={known} value={known}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
