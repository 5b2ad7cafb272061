import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { useWorkspace } from "./use-workspace";

/** Goes to a run that has just been started. `opening` keeps its button busy until the page is there. */
export function useOpenRun(): { opening: boolean; openRun(started: { runId: string }): void } {
  const router = useRouter();
  const workspace = useWorkspace();
  const [opening, transition] = useTransition();
  return { opening, openRun: ({ runId }) => transition(() => router.push(`/${workspace}/runs/${runId}`)) };
}
