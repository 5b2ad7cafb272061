import { useQuery } from "@tanstack/react-query";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";

export type PoolServer = Outputs["pool"]["servers"][number];

const REFRESH_MS = 5000;

export function usePool(initialData?: PoolServer[]): PoolServer[] | undefined {
  const options = { initialData, refetchInterval: REFRESH_MS };
  return useQuery(useTRPC().pool.servers.queryOptions({ workspace: useWorkspace() }, options)).data;
}
