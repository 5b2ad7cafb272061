import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ReactNode;
}

export function WholePageNotice({ icon: Icon, title, text, children }: Props): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-3 p-6 text-center">
      <Icon className="size-8 text-muted" />
      <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
      <p className="mb-2 max-w-sm text-muted">{text}</p>
      {children}
    </main>
  );
}
