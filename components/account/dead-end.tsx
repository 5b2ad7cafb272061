import Link from "next/link";
import type { ReactNode } from "react";
import { PageHeader } from "../ui/page-header";

/** Says why a page has no form to offer. */
export function DeadEnd({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-5">
      <PageHeader title={title} lead={children} />
      <Link href="/" className="link inline-block">
        Back to Playproof
      </Link>
    </div>
  );
}
