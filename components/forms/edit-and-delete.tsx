import { Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { ConfirmButton } from "./confirm-button";

interface Props {
  name: string;
  /** What it is, such as "schedule". */
  noun: string;
  /** Of deleting it. */
  consequence: string;
  onEdit(): void;
  onDelete(): Promise<unknown>;
}

/** The last two buttons of a list's row. */
export function EditAndDelete({ name, noun, consequence, onEdit, onDelete }: Props): ReactNode {
  return (
    <>
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} title="Edit" onClick={onEdit} />
      <ConfirmButton
        variant="quiet"
        icon={Trash2}
        aria-label={`Delete ${name}`}
        title="Delete"
        question={`Delete ${name}?`}
        consequence={consequence}
        confirmation={`Delete ${noun}`}
        onConfirm={onDelete}
      />
    </>
  );
}
