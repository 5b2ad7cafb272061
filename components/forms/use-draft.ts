import type { ChangeEvent } from "react";
import { type DefaultValues, type FieldValues, type UseFormReturn, useForm, useWatch } from "react-hook-form";

type TextName<Draft> = {
  [Name in keyof Draft]-?: NonNullable<Draft[Name]> extends string ? Name : never;
}[keyof Draft];

export interface DraftForm<Draft extends FieldValues> {
  form: UseFormReturn<Draft>;
  /** The form as it is typed. */
  draft: Draft;
  edit(change: Partial<Draft>): void;
  /** The props of a text field or a select. Unlike `register`, they put the value in the server's HTML too. */
  bind(name: TextName<Draft>): { value: string; onChange(event: ChangeEvent<{ value: string }>): void };
}

/** A form whose fields depend on one another, or hold more than text. */
export function useDraft<Draft extends FieldValues>(initial: Draft): DraftForm<Draft> {
  const form = useForm<Draft>({ defaultValues: initial as DefaultValues<Draft> });
  const draft = useWatch({ control: form.control }) as Draft;
  const edit = (change: Partial<Draft>): void => form.setValues(change);
  return {
    form,
    draft,
    edit,
    bind: (name) => ({
      value: draft[name] ?? "",
      onChange: ({ target }) => edit({ [name]: target.value } as Partial<Draft>),
    }),
  };
}
