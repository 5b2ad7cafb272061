import { useMutation } from "@tanstack/react-query";
import { Download, ListChecks, Pin, PinOff, Play, Repeat, Square } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { revisionWords } from "@/core/builds/revision";
import { forWhom, plays } from "@/core/checks/check-plan";
import { type Run, useTRPC } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { TargetLink } from "../games/target-link";
import { TRIGGER_NAMES } from "../runs/trigger-names";
import { ShareButton } from "../share/share-button";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/page-header";
import { isActive } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { runs, builds } = useTRPC();
  const workspace = useWorkspace();
  const canChange = useCan("runs:write");
  const canDraftTemplate = useCan("templates:write");
  const { opening, openRun } = useOpenRun();
  const cancel = useMutation(runs.cancel.mutationOptions());
  const pin = useMutation(runs.pin.mutationOptions());
  const replay = useMutation(runs.replay.mutationOptions());
  const start = useMutation(runs.start.mutationOptions({ onSuccess: openRun }));
  const startBuild = useMutation(builds.check.mutationOptions({ onSuccess: openRun }));
  const [latest] = [cancel, pin, replay, start, startBuild].sort((a, b) => b.submittedAt - a.submittedAt);
  const input = { workspace, runId: run.id };

  // A shallower check might not show that the fault has gone.
  const hasFault =
    !run.condition && run.depth !== "quick" && (run.verdict === "broken" || run.verdict === "degraded");
  const again = hasFault && { depth: run.depth, budgetSeconds: run.budgetSeconds };

  const lead = (
    <div className="flex flex-wrap gap-x-4">
      <TargetLink target={run.target} />
      {run.revision && (
        <Link href={`/${workspace}/games/${run.gameId}/builds`} className="link wrap-anywhere">
          {revisionWords(run.revision)}
        </Link>
      )}
      {run.candidate && <span className="font-medium text-accent">Candidate</span>}
      <span>{capitalise(run.device)}</span>
      {run.device === "mobile" && <span>Chromium, not iOS</span>}
      {run.condition && (
        <span className="font-medium text-accent">{capitalise(forWhom([run.condition]))}</span>
      )}
      {run.furtherTemplateName && (
        <span className="wrap-anywhere font-medium text-accent">With {run.furtherTemplateName}</span>
      )}
      {run.depth === "quick" && <span>Quick check</span>}
      {run.depth === "deep" && <span>Deep check, with {run.budgetSeconds} s to explore</span>}
      {run.fullRunId && (
        <Link href={`/${workspace}/runs/${run.fullRunId}`} className="link">
          Short proof: see the full check
        </Link>
      )}
      {run.hostName && <span>Host: {run.hostName}</span>}
      {run.confirmsRunId ? (
        <Link href={`/${workspace}/runs/${run.confirmsRunId}`} className="link">
          Made to confirm a failed run
        </Link>
      ) : (
        <span>{TRIGGER_NAMES[run.trigger]}</span>
      )}
      <TimeAgo time={run.createdAt} />
      {run.flaky && <span className="font-medium text-warn">Flaky: the confirming run passed</span>}
      {run.pinned && <span className="font-medium text-accent">Pinned baseline</span>}
    </div>
  );
  return (
    <>
      <PageHeader
        title={run.gameName}
        lead={lead}
        back={{ href: `/${workspace}/games/${run.gameId}`, label: "Runs and settings" }}
      >
        {run.report && (
          <>
            <a
              href={`${run.evidenceUrl}/report.json`}
              download
              aria-label="Download report.json"
              title="Download report.json"
              className={buttonClass()}
            >
              <Download className="size-4" />
            </a>
            <ShareButton runId={run.id} />
            {canChange && !run.fullRunId && run.condition !== "returning" && (
              <Button
                icon={Repeat}
                busy={replay.isPending || isActive(run.replay)}
                onClick={() => replay.mutate(input)}
              >
                Replay
              </Button>
            )}
          </>
        )}
        {canDraftTemplate &&
          !run.fullRunId &&
          !run.prunedAt &&
          plays(run.verdict) &&
          run.report?.method !== "none" && (
            <Link href={`/${workspace}/templates/new?run=${run.id}`} className={buttonClass()}>
              <ListChecks className="size-4" />
              Save as template
            </Link>
          )}
        {canChange &&
          !run.fullRunId &&
          !run.prunedAt &&
          run.verdict === "playable" &&
          !run.condition &&
          !run.candidate && (
            <Button
              icon={run.pinned ? PinOff : Pin}
              busy={pin.isPending}
              onClick={() => pin.mutate({ ...input, pinned: !run.pinned })}
            >
              {run.pinned ? "Unpin baseline" : "Pin as baseline"}
            </Button>
          )}
        {canChange && isActive(run) && (
          <Button icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate(input)}>
            Cancel run
          </Button>
        )}
        {canChange && !isActive(run) && (
          <Button
            variant="primary"
            icon={Play}
            busy={start.isPending || startBuild.isPending || opening}
            onClick={() =>
              run.candidate && run.buildId
                ? startBuild.mutate({ workspace, buildId: run.buildId })
                : start.mutate({ workspace, gameId: run.gameId, device: run.device, ...again })
            }
          >
            Check again
          </Button>
        )}
      </PageHeader>
      <ErrorNote error={latest?.error} />
    </>
  );
}
