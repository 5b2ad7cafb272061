import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Check, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { canApprove, INBOX_STATUSES } from "@/core/patches/status";
import type { PatchSummary } from "../api/healing";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";

export function PatchActions({ patch }: { patch: PatchSummary }): ReactNode {
  const { patches } = useTRPC();
  const queries = useQueryClient();
  const input = { workspace: useWorkspace(), patchId: patch.id };
  // To show what someone else made of it meanwhile.
  const options = { onError: () => void queries.invalidateQueries() };
  const approve = useMutation(patches.approve.mutationOptions(options));
  const reject = useMutation(patches.reject.mutationOptions(options));
  const revert = useMutation(patches.revert.mutationOptions());
  if (!useCan("patches:write") || patch.templateDeleted) return null;
  const isPending = patch.status === "pending";
  return (
    <div className="flex flex-wrap items-start gap-2 empty:hidden">
      {canApprove(patch) && (
        <Button
          variant={isPending ? "primary" : "secondary"}
          icon={Check}
          busy={approve.isPending}
          onClick={() => approve.mutate(input)}
        >
          {isPending ? "Approve" : "Approve after all"}
        </Button>
      )}
      {INBOX_STATUSES.includes(patch.status) && (
        <ConfirmButton
          icon={X}
          question="Reject this patch?"
          consequence="It is not tried again. A game that needs it is broken until it, or its template, is changed."
          confirmation="Reject the patch"
          onConfirm={() => reject.mutateAsync(input)}
        >
          Reject
        </ConfirmButton>
      )}
      {patch.status === "applied" && (
        <ConfirmButton
          icon={Undo2}
          question="Revert this patch?"
          consequence="A new version takes it out and keeps every other edit. It is not tried again, and its games are checked now."
          confirmation="Revert the patch"
          onConfirm={() => revert.mutateAsync(input)}
        >
          Revert
        </ConfirmButton>
      )}
      <ErrorNote error={approve.error} />
    </div>
  );
}
