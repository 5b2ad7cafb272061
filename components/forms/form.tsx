import type { ComponentProps, ReactNode } from "react";
import type { FieldValues, UseFormReturn } from "react-hook-form";

interface Props<Values extends FieldValues> extends Omit<ComponentProps<"form">, "onSubmit"> {
  form: UseFormReturn<Values>;
  onSubmit(values: Values): unknown;
}

export function Form<Values extends FieldValues>({ form, onSubmit, ...element }: Props<Values>): ReactNode {
  return (
    <form
      // If it is sent before its script has loaded, a password must not end up in the address.
      method="post"
      {...element}
      onKeyDown={(event) => {
        // A held Enter would send it again after each answer.
        if (event.repeat && event.key === "Enter" && event.target instanceof HTMLInputElement)
          event.preventDefault();
      }}
      onSubmit={(event) => {
        // In React, a dialog's form would also submit the form that its button is in.
        event.stopPropagation();
        void form.handleSubmit((values) => onSubmit(values))(event);
      }}
    />
  );
}
