import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}

export function Section({ title, lead, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0 space-y-3">
      <div>
        <h2 id={id} className="font-semibold text-base tracking-tight">
          {title}
        </h2>
        {lead && <p className="mt-0.5 text-muted">{lead}</p>}
      </div>
      {children}
    </section>
  );
}
