import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { type Run, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { ComparedPictures } from "./baseline-comparison";

export function PictureApproval({ run }: { run: Run }): ReactNode {
  const workspace = useWorkspace();
  const canApprove = useCan("changes:write");
  const approve = useMutation(useTRPC().builds.approve.mutationOptions());
  const { buildId, report } = run;
  if (!buildId || !report?.gate?.rules.some(({ status }) => status === "waiting")) return null;
  const changed = report.comparison?.pictures.filter(({ changedShare }) => changedShare > 0) ?? [];
  return (
    <>
      <ComparedPictures pictures={changed} evidenceUrl={run.evidenceUrl} />
      <div className="flex flex-wrap items-center gap-3 p-4">
        {canApprove && (
          <Button
            variant="primary"
            icon={Check}
            busy={approve.isPending}
            onClick={() => approve.mutate({ workspace, buildId })}
          >
            Approve the pictures
          </Button>
        )}
        <p className="text-muted">
          An approval holds for this commit. If its job has ended, run the job again.
        </p>
        <ErrorNote error={approve.error} />
      </div>
    </>
  );
}
