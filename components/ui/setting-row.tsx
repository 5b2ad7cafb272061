import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  name: string;
  marks: ReactNode;
  actions: ReactNode;
  /** Lines that describe it. */
  children: ReactNode;
}

/** A list's row for something that is set up, such as a schedule. */
export function SettingRow({ icon: Icon, name, marks, actions, children }: Props): ReactNode {
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-3 p-4">
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent max-sm:hidden">
        <Icon className="size-4.5" />
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 basis-64 space-y-1 text-muted">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="font-semibold text-ink">{name}</h2>
          {marks}
        </div>
        {children}
      </div>
      <div className="flex gap-1 empty:hidden">{actions}</div>
    </li>
  );
}
