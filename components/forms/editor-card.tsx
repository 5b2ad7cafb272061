import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";

interface Props {
  title: string;
  saveLabel: string;
  state: { isPending: boolean; error: ComponentProps<typeof ErrorNote>["error"] };
  onSave(): void;
  onCancel(): void;
  children: ReactNode;
}

/** A form that opens within its page. It takes the keyboard's focus, and hands it back. */
export function EditorCard({ title, saveLabel, state, onSave, onCancel, children }: Props): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    form.current?.querySelector("input")?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <form
      ref={form}
      aria-label={title}
      noValidate
      autoComplete="off"
      className="card space-y-5 border-accent/50 p-4 sm:p-5"
      onSubmit={(event) => {
        event.preventDefault();
        if (!state.isPending) onSave();
      }}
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
    </form>
  );
}
