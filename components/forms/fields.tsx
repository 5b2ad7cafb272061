import type { ComponentProps, ReactNode, SubmitEvent } from "react";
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

/** Makes an `onSubmit` that stays on the page, and reads fields by name. */
export function submitting(
  use: (field: (name: string) => string) => unknown,
): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    // In React, a dialog's form would also submit the form that its button is in.
    event.stopPropagation();
    const form = new FormData(event.currentTarget);
    use((name) => String(form.get(name) ?? ""));
  };
}
