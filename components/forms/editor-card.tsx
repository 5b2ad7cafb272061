import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import type { FieldValues, UseFormReturn } from "react-hook-form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Form } from "./form";

interface Props<Values extends FieldValues> {
  form: UseFormReturn<Values>;
  title: string;
  saveLabel: string;
  state: { isPending: boolean; error: ComponentProps<typeof ErrorNote>["error"] };
  onSave(values: Values): unknown;
  onCancel(): void;
  children: ReactNode;
}

/** A form that opens within its page. It takes the keyboard's focus, and hands it back. */
export function EditorCard<Values extends FieldValues>({
  form,
  title,
  saveLabel,
  state,
  onSave,
  onCancel,
  children,
}: Props<Values>): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    element.current?.querySelector("input")?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <Form
      form={form}
      ref={element}
      aria-label={title}
      noValidate
      autoComplete="off"
      className="card space-y-5 border-accent/50 p-4 sm:p-5"
      onSubmit={onSave}
    >
      <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
      {children}
      <ErrorNote error={state.error} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" busy={state.isPending}>
          {saveLabel}
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </Form>
  );
}
