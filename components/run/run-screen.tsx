"use client";

import type { ReactNode } from "react";
import { traceWords } from "@/core/builds/trace";
import type { Run } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ErrorNote } from "../ui/error-note";
import { isActive } from "../ui/status";
import { BaselineComparison } from "./baseline-comparison";
import { ConditionGrid } from "./condition-grid";
import { ControlsProof } from "./controls-proof";
import { EarlierFaults } from "./earlier-faults";
import { FilmStrip } from "./film-strip";
import { Findings } from "./findings";
import { GateRules } from "./gate-rules";
import { LivePanel } from "./live-panel";
import { LocalReplay } from "./local-replay";
import { Measurements } from "./measurements";
import { ModelOpinion } from "./model-opinion";
import { PictureApproval } from "./picture-approval";
import { PortalRules } from "./portal-rules";
import { Reached } from "./reached";
import { ReplayPanel } from "./replay-panel";
import { RunHeader } from "./run-header";
import { RunLogs } from "./run-logs";
import { RunPatches } from "./run-patches";
import { RunSteps } from "./run-steps";
import { Unmeasured } from "./unmeasured";
import { useLiveRun } from "./use-live-run";
import { VerdictPanel } from "./verdict-panel";

export function RunScreen({ initialRun }: { initialRun: Run }): ReactNode {
  const { run, events, pictureUrl, outOfTouch } = useLiveRun(initialRun);
  const workspace = useWorkspace();
  const { report, evidenceUrl } = run;
  const records = report ?? run.records;
  const active = isActive(run);
  const isBroken = report?.verdict === "broken";
  const findings = report && (
    <>
      <Findings findings={report.findings} evidenceUrl={evidenceUrl} />
      <EarlierFaults faults={report.earlierFaults} />
      {!run.fullRunId && <LocalReplay run={run} />}
    </>
  );
  return (
    <div data-device={run.device} className="space-y-8">
      <div className="space-y-5">
        <RunHeader run={run} />
        <ErrorNote
          error={
            outOfTouch ? "The server is out of reach. The run goes on, and this page will catch up." : null
          }
        />
        {active ? (
          <LivePanel run={run} events={events} pictureUrl={pictureUrl} />
        ) : (
          <VerdictPanel run={run} />
        )}
        <p aria-live="polite" className="sr-only">
          {!active && `The run has ended: ${run.verdict ?? run.status}.`}
        </p>
      </div>
      {run.replay && <ReplayPanel replay={run.replay} pictureUrl={pictureUrl} />}
      {run.trace && <p className="wrap-anywhere card px-4 py-3 font-medium">{traceWords(run.trace)}</p>}
      {isBroken && findings}
      <GateRules gate={report?.gate}>
        <PictureApproval run={run} />
      </GateRules>
      <ConditionGrid run={run} />
      {report?.portal && <PortalRules portal={report.portal} />}
      {report && (
        <RunPatches
          patches={report.patches}
          evidenceUrl={evidenceUrl}
          hrefs={run.patchIds.map((id) => `/${workspace}/patches/${id}`)}
        />
      )}
      <RunSteps run={run} />
      {report && <Reached report={report} evidenceUrl={evidenceUrl} />}
      {report && <FilmStrip film={report.film} evidenceUrl={evidenceUrl} />}
      {records && !run.fullRunId && (
        <ControlsProof
          controls={records.controls}
          evidenceUrl={evidenceUrl}
          whenEmpty={
            active
              ? "Controls appear here as they are proved."
              : "None was proved. If this game needs particular keys, name them in its settings and check again."
          }
        />
      )}
      {!isBroken && findings}
      {report?.comparison && <BaselineComparison run={run} comparison={report.comparison} />}
      {report && <Measurements report={report} />}
      {report && <Unmeasured report={report} />}
      <ModelOpinion model={report?.model} evidenceUrl={evidenceUrl} showsUsage />
      {records && <RunLogs actions={records.actions} decisions={records.decisions} log={report?.log} />}
    </div>
  );
}
