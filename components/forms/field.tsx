import { type ReactNode, useId } from "react";

interface ControlProps {
  id: string;
  className: string;
  "aria-describedby"?: string;
}

interface Props {
  label: string;
  hint?: string;
  children(control: ControlProps): ReactNode;
}

export function Field({ label, hint, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, className: "field", "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
