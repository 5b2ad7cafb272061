"use client";

import type { ReactNode } from "react";
import { forWhom } from "@/core/checks/check-plan";
import type { Outputs } from "../api/trpc";
import { ControlsProof } from "../run/controls-proof";
import { FilmStrip } from "../run/film-strip";
import { Findings } from "../run/findings";
import { Measurements } from "../run/measurements";
import { ModelOpinion } from "../run/model-opinion";
import { PortalRules } from "../run/portal-rules";
import { RunPatches } from "../run/run-patches";
import { Steps } from "../run/steps";
import { VerdictPanel } from "../run/verdict-panel";
import { PageHeader } from "../ui/page-header";
import { TimeAgo } from "../ui/time-ago";

export function SharedReport({
  gameName,
  checkedAt,
  report,
  evidenceUrl,
}: Outputs["shares"]["read"]): ReactNode {
  const { verdict, summary, thumbnail, device, condition, host } = report;
  const lead = (
    <>
      A shared report. Checked on {device}
      {device === "mobile" && " (Chromium, not iOS)"}
      {condition && ` ${forWhom([condition])}`}
      {host && `, served as ${host} does`}, <TimeAgo time={checkedAt} />.
      {report.secretsInPictures && " Its pictures are blurred, since the game may have drawn a secret."}
    </>
  );
  return (
    <div data-device={device} className="space-y-8">
      <div className="space-y-5">
        <PageHeader title={gameName} lead={lead} />
        <VerdictPanel
          run={{ status: "completed", verdict, summary, thumbnail, report, gameName, evidenceUrl }}
        />
      </div>
      {report.portal && <PortalRules portal={report.portal} />}
      <RunPatches patches={report.patches} evidenceUrl={evidenceUrl} />
      <Steps steps={report.steps} evidenceUrl={evidenceUrl} />
      <FilmStrip film={report.film} evidenceUrl={evidenceUrl} />
      <ControlsProof controls={report.controls} evidenceUrl={evidenceUrl} whenEmpty="None was proved." />
      <Findings findings={report.findings} evidenceUrl={evidenceUrl} />
      <Measurements report={report} />
      <ModelOpinion model={report.model} evidenceUrl={evidenceUrl} />
    </div>
  );
}
