import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { TimeAgo } from "../ui/time-ago";

export function ShareList({ shares }: { shares: Outputs["shares"]["list"] }): ReactNode {
  const workspace = useWorkspace();
  const revoke = useMutation(useTRPC().shares.revoke.mutationOptions());
  if (shares.length === 0) return null;
  return (
    <ul aria-label="Share links" className="card divide-y">
      {shares.map(({ id, runId, gameName, createdAt }) => (
        <li key={id} className="flex items-center gap-4 px-4 py-3">
          <div className="min-w-0 flex-1">
            <Link href={`/${workspace}/runs/${runId}`} className="wrap-anywhere font-medium hover:underline">
              {gameName}
            </Link>
            <p className="text-muted text-xs">
              Shared <TimeAgo time={createdAt} />
            </p>
          </div>
          <ConfirmButton
            question="Revoke this link?"
            consequence="Whoever has it can no longer open the report. A new link has another address."
            confirmation="Revoke link"
            onConfirm={() => revoke.mutateAsync({ workspace, shareId: id })}
          >
            Revoke
          </ConfirmButton>
        </li>
      ))}
    </ul>
  );
}
