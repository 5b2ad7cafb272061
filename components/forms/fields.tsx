import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Field } from "./field";

interface Labelled {
  label: string;
  hint?: string;
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input {...control} {...input} />}
    </Field>
  );
}

export function TextAreaField({
  label,
  hint,
  className,
  ...area
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea {...control} {...area} className={clsx(control.className, "block py-2", className)} />
      )}
    </Field>
  );
}

export function CheckboxField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex items-start gap-2.5 has-disabled:text-muted">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-action" {...input} />
      <span>
        {label} {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

/** Each is a value and its text. */
export type Choices = (readonly [string, string])[];

export function Options({ choices }: { choices: Choices }): ReactNode {
  return choices.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

export function SelectField({
  label,
  hint,
  choices,
  ...select
}: Labelled & ComponentProps<"select"> & { choices: Choices }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} {...select}>
          <Options choices={choices} />
        </select>
      )}
    </Field>
  );
}

export function projectChoices(projects: { id: string; name: string }[]): Choices {
  return projects.map(({ id, name }) => [id, name]);
}
