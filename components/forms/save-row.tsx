import type { ComponentProps, ReactNode } from "react";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";

interface Props {
  label: string;
  done?: string;
  saving: { isPending: boolean; isSuccess: boolean; error: ComponentProps<typeof ErrorNote>["error"] };
  children?: ReactNode;
}

/** The end of a form: its error, its button, and word that it worked. */
export function SaveRow({ label, done = "Saved.", saving, children }: Props): ReactNode {
  return (
    <>
      <ErrorNote error={saving.error} />
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" variant="primary" busy={saving.isPending}>
          {label}
        </Button>
        <p role="status" className="flex-1 text-good">
          {saving.isSuccess && done}
        </p>
        {children}
      </div>
    </>
  );
}
