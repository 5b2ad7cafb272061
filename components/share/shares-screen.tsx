"use client";

import { useQuery } from "@tanstack/react-query";
import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/section";
import { ShareList } from "./share-list";

export function SharesScreen({ initial }: { initial: Outputs["shares"]["list"] }): ReactNode {
  const workspace = useWorkspace();
  const { data: shares } = useQuery(
    useTRPC().shares.list.queryOptions({ workspace }, { initialData: initial }),
  );
  return (
    <Section title="Shared reports" lead="Anyone with one of these links can read that report.">
      {shares.length === 0 && (
        <EmptyState
          icon={Share2}
          title="Nothing is shared"
          text="Open a run and press Share to show its report to someone who has no account."
        />
      )}
      <ShareList shares={shares} />
    </Section>
  );
}
