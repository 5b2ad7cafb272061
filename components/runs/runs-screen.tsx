"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { VERDICTS, type Verdict } from "@/core/report";
import type { RunPage } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/page-header";
import { StatusIcon } from "../ui/status";
import { RunList } from "./run-list";

export function RunsScreen({
  initialRuns,
  verdict,
}: {
  initialRuns: RunPage;
  verdict: Verdict | undefined;
}): ReactNode {
  const workspace = useWorkspace();
  return (
    <div className="space-y-5">
      <PageHeader title="Runs" lead="Every check, newest first." />
      <nav aria-label="Filter by verdict" className="flex flex-wrap gap-2">
        {[undefined, ...VERDICTS].map((choice) => (
          <Link
            key={choice ?? "all"}
            href={`/${workspace}/runs${choice ? `?verdict=${choice}` : ""}`}
            aria-current={choice === verdict}
            className="flex h-8 items-center gap-1.5 rounded-full border bg-card px-3 font-medium hover:border-line-strong aria-[current=true]:border-accent aria-[current=true]:ring-1 aria-[current=true]:ring-accent"
          >
            {choice && <StatusIcon status={choice} />}
            {capitalise(choice ?? "all")}
          </Link>
        ))}
      </nav>
      <RunList initialRuns={initialRuns} verdict={verdict} />
    </div>
  );
}
