import type { ComponentProps, ReactNode } from "react";
import { TextField } from "../forms/fields";

export function EmailField(input: ComponentProps<"input">): ReactNode {
  return <TextField label="Email" type="email" autoComplete="username" required {...input} />;
}

export function NewPasswordField({
  label,
  ...input
}: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <TextField
      label={label}
      hint="At least 10 characters."
      type="password"
      autoComplete="new-password"
      minLength={10}
      required
      {...input}
    />
  );
}
