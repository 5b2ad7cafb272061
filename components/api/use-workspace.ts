import { useParams } from "next/navigation";

/** The slug of the workspace in the address. */
export function useWorkspace(): string {
  return useParams<{ workspace: string }>().workspace;
}
