import type { ReactNode } from "react";
import { PlainShell } from "@/components/shell/plain-shell";
import { PageHeader } from "@/components/ui/page-header";

export default function EndedLink(): ReactNode {
  return (
    <PlainShell>
      <PageHeader
        title="This link no longer works"
        lead="It has been revoked or has expired, or part of it was lost when it was copied. Ask whoever sent it for a new one."
      />
    </PlainShell>
  );
}
