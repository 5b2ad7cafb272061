import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  text: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: Props): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-xl border border-line-strong border-dashed px-6 py-10 text-center">
      <span className="card mb-3 grid size-10 place-items-center text-muted">
        <Icon className="size-5" />
      </span>
      <p className="font-semibold">{title}</p>
      <p className="mt-1 max-w-md text-balance text-muted">{text}</p>
      {children && <div className="mt-4">{children}</div>}
    </div>
  );
}
