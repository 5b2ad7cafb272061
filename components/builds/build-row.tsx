import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { REVIEW_WORDS } from "@/core/builds/review";
import { shortCommit } from "@/core/builds/revision";
import { traceWords } from "@/core/builds/trace";
import { plural } from "@/core/text/text";
import { type Game, type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CONDITION_NAMES } from "../conditions/condition-names";
import { ConfirmButton } from "../forms/confirm-button";
import { hasAddress } from "../games/target-link";
import { capitalise, formatBytes } from "../ui/format";
import { Pill } from "../ui/pill";
import { StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";
import { GatePill } from "./gate-pill";

type Build = Outputs["builds"]["list"]["items"][number];

export function BuildRow({ build, game }: { build: Build; game: Game }): ReactNode {
  const workspace = useWorkspace();
  const makeCurrent = useMutation(useTRPC().builds.makeCurrent.mutationOptions());
  const { id, label, branch, commit, runs, gate, changes, moreChanges, trace } = build;
  const isCurrent = id === game.buildId;
  const mayBeCurrent = useCan("builds:write") && !isCurrent && !build.removedAt && !hasAddress(game.target);
  return (
    <li className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="wrap-anywhere font-semibold">{branch ?? label}</span>
        {commit && <code className="text-xs">{shortCommit(commit)}</code>}
        {branch && <span className="wrap-anywhere text-muted">{label}</span>}
        {isCurrent && <Pill tone="accent">Current</Pill>}
        {build.candidate && <Pill>Candidate</Pill>}
        {build.review && <Pill>{REVIEW_WORDS[build.review]}</Pill>}
        {gate && <GatePill status={gate.status} />}
        <span className="ml-auto text-muted">
          {formatBytes(build.bytes)}
          {build.removedAt && ", no longer kept"} · <TimeAgo time={build.createdAt} />
        </span>
      </div>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
        {runs.length === 0 && <span className="text-muted">Not checked.</span>}
        {runs.map((run) => (
          <Link
            key={run.id}
            href={`/${workspace}/runs/${run.id}`}
            prefetch={false}
            className="flex min-h-6 items-center gap-1.5 hover:underline"
          >
            <StatusBadge status={statusOf(run)} />
            {[
              capitalise(run.device),
              run.condition ? CONDITION_NAMES[run.condition] : (run.furtherTemplateName ?? "Chromium"),
            ].join(", ")}
          </Link>
        ))}
        {mayBeCurrent && (
          <ConfirmButton
            variant="quiet"
            className="ml-auto"
            question={`Make ${commit ? shortCommit(commit) : label} the current build?`}
            consequence="It is checked now, and the game's status follows it until the main branch's next upload."
            confirmation="Make it current"
            onConfirm={() => makeCurrent.mutateAsync({ workspace, buildId: id })}
          >
            Make current
          </ConfirmButton>
        )}
      </div>
      {trace && <p className="wrap-anywhere font-medium text-bad">{traceWords(trace)}</p>}
      {gate?.unmet.map(({ runId, rule, measured, status }) => (
        <p key={runId + rule} className={status === "fail" ? "text-bad" : "text-warn"}>
          <Link href={`/${workspace}/runs/${runId}`} prefetch={false} className="underline">
            {rule}
          </Link>{" "}
          ({measured})
        </p>
      ))}
      {changes.length > 0 && (
        <ul aria-label="Changes" className="wrap-anywhere list-disc pl-5 text-muted text-xs">
          {[...changes, ...(moreChanges > 0 ? [`And ${plural(moreChanges, "more change")}.`] : [])].map(
            (change) => (
              <li key={change}>{change}</li>
            ),
          )}
        </ul>
      )}
    </li>
  );
}
