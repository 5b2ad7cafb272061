"use client";

import type { ReactNode } from "react";
import { revisionWords } from "@/core/builds/revision";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import { forWhom } from "@/core/checks/check-plan";
import type { Outputs } from "../api/trpc";
import { ControlsProof } from "../run/controls-proof";
import { EarlierFaults } from "../run/earlier-faults";
import { FilmStrip } from "../run/film-strip";
import { Findings } from "../run/findings";
import { GateRules } from "../run/gate-rules";
import { Measurements } from "../run/measurements";
import { ModelOpinion } from "../run/model-opinion";
import { PortalRules } from "../run/portal-rules";
import { Reached } from "../run/reached";
import { RunPatches } from "../run/run-patches";
import { Steps } from "../run/steps";
import { Unmeasured } from "../run/unmeasured";
import { VerdictPanel } from "../run/verdict-panel";
import { PageHeader } from "../ui/page-header";
import { TimeAgo } from "../ui/time-ago";

export function SharedReport({
  gameName,
  checkedAt,
  revision,
  report,
  evidenceUrl,
}: Outputs["shares"]["read"]): ReactNode {
  const { verdict, summary, thumbnail, device, condition, host } = report;
  const lead = (
    <>
      A shared report{revision && ` of the build ${revisionWords(revision)}`}. Checked on {device}
      {device === "mobile" && " (Chromium, not iOS)"}
      {report.unmeasured && report.browser && ` in ${BROWSER_TITLES[report.browser.name]}`}
      {condition && ` ${forWhom([condition])}`}
      {host && `, served as ${host} does`}, <TimeAgo time={checkedAt} />.
      {report.secretsInPictures && " Its pictures are blurred, since the game may have drawn a secret."}
    </>
  );
  const findings = (
    <>
      <Findings findings={report.findings} evidenceUrl={evidenceUrl} />
      <EarlierFaults faults={report.earlierFaults} />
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
      {verdict === "broken" && findings}
      <GateRules gate={report.gate} />
      {report.portal && <PortalRules portal={report.portal} />}
      <RunPatches patches={report.patches} evidenceUrl={evidenceUrl} />
      <Steps steps={report.steps} evidenceUrl={evidenceUrl} />
      <Reached report={report} evidenceUrl={evidenceUrl} />
      <FilmStrip film={report.film} evidenceUrl={evidenceUrl} />
      <ControlsProof controls={report.controls} evidenceUrl={evidenceUrl} whenEmpty="None was proved." />
      {verdict !== "broken" && findings}
      <Measurements report={report} />
      <Unmeasured report={report} />
      <ModelOpinion model={report.model} evidenceUrl={evidenceUrl} />
    </div>
  );
}
