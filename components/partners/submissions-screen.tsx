"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Ban, Check, PackageOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FilterChoices } from "../api/monitoring";
import { type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { pollFor, SubmissionRow } from "./submission-row";
import { UploadLinks } from "./upload-links";

export function SubmissionsScreen({
  initial,
  choices,
}: {
  initial: Outputs["submissions"]["list"];
  choices: FilterChoices;
}): ReactNode {
  const workspace = useWorkspace();
  const canReview = useCan("submissions:write");
  const { data: submissions } = useQuery(
    useTRPC().submissions.list.queryOptions(
      { workspace },
      { initialData: initial, refetchInterval: ({ state }) => pollFor(state.data) },
    ),
  );
  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title="Submissions"
          lead="Builds that partners have sent. Each is checked at once, and changes nothing about its game until it is approved."
        />
        {submissions.length === 0 ? (
          <EmptyState
            icon={PackageOpen}
            title="Nothing has been sent"
            text="Give a partner an upload link. They need no account."
          />
        ) : (
          <ul aria-label="Submissions" className="card divide-y">
            {submissions.map((submission) => (
              <SubmissionRow
                key={submission.id}
                submission={submission}
                reportUrl={(runId) => `/${workspace}/runs/${runId}`}
              >
                {canReview && submission.review === "pending" && <ReviewRow buildId={submission.id} />}
              </SubmissionRow>
            ))}
          </ul>
        )}
      </div>
      {canReview && <UploadLinks projects={choices.projects} />}
    </>
  );
}

function ReviewRow({ buildId }: { buildId: string }): ReactNode {
  const [note, setNote] = useState("");
  const input = { workspace: useWorkspace(), buildId, note };
  const review = useMutation(useTRPC().submissions.review.mutationOptions());
  return (
    <div className="flex flex-wrap gap-2">
      <input
        aria-label="A note for the partner"
        placeholder="A note for the partner"
        className="field h-10 flex-1 basis-56"
        maxLength={2000}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Button
        icon={Check}
        busy={review.isPending}
        onClick={() => review.mutate({ ...input, review: "approved" })}
      >
        Approve
      </Button>
      <Button
        icon={Ban}
        disabled={review.isPending}
        onClick={() => review.mutate({ ...input, review: "rejected" })}
      >
        Reject
      </Button>
      <ErrorNote error={review.error} />
    </div>
  );
}
