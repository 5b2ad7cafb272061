import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { MINUTE } from "@/core/values/time";
import { describeShortage } from "@/core/workspace/disk";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ErrorNote } from "../ui/error-note";

export function DiskWarning(): ReactNode {
  const { data: shortage } = useQuery(
    useTRPC().workspaces.diskShortage.queryOptions(
      { workspace: useWorkspace() },
      { enabled: useCan("workspace:write"), refetchInterval: MINUTE },
    ),
  );
  return <ErrorNote error={shortage && describeShortage(shortage)} />;
}
