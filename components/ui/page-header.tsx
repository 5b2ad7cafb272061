import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { href: string; label: string };
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, lead, back, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-4">
      <div className="min-w-0 flex-1 basis-72">
        {back && (
          <Link
            href={back.href}
            className="mb-1 -ml-1 inline-flex min-h-6 items-center gap-0.5 text-muted hover:text-ink"
          >
            <ChevronLeft className="size-4" />
            {back.label}
          </Link>
        )}
        <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{title}</h1>
        {lead && <div className="mt-1 text-muted">{lead}</div>}
      </div>
      {children && <div className="flex flex-wrap items-start gap-2">{children}</div>}
    </div>
  );
}
