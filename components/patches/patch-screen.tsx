"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Patch } from "../api/healing";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/page-header";
import { Pill } from "../ui/pill";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";
import { PatchActions } from "./patch-actions";
import { PatchBody, PatchFacts } from "./patch-body";
import { PATCH_STATES } from "./patch-words";

export function PatchScreen({ initialPatch }: { initialPatch: Patch }): ReactNode {
  const workspace = useWorkspace();
  const { data: patch } = useQuery(
    useTRPC().patches.get.queryOptions(
      { workspace, patchId: initialPatch.id },
      { initialData: initialPatch, refetchInterval: 10_000 },
    ),
  );
  const details = [...new Set(patch.evidence.details)];
  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title={patch.summary}
          lead={<PatchFacts patch={patch} />}
          back={{ href: `/${workspace}/patches`, label: "Patches" }}
        >
          <PatchActions patch={patch} />
        </PageHeader>
        <section aria-label="Patch" className="card p-5">
          <PatchBody patch={patch} />
        </section>
      </div>
      {details.length > 0 && (
        <Section title="What spoke for it">
          <ul className="card wrap-anywhere list-inside list-disc space-y-1 p-4">
            {details.map((detail) => (
              <li key={detail}>{detail}</li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Decisions">
        <ol className="card divide-y">
          {patch.history.map(({ at, status, by, reason }) => (
            <li key={at + status} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
              <span className="flex w-28">
                <Pill tone={PATCH_STATES[status][1]}>{PATCH_STATES[status][0]}</Pill>
              </span>
              <p className="wrap-anywhere min-w-0 flex-1 basis-48">{reason}</p>
              <p className="wrap-anywhere text-muted text-xs">
                {by} · <TimeAgo time={at} />
              </p>
            </li>
          ))}
        </ol>
      </Section>
      {patch.games.length > 0 && (
        <Section title="Games" lead="Each leads to its latest run that proposed this patch.">
          <ul className="card divide-y">
            {patch.games.map(({ gameId, device, name, runId, waiting }) => (
              <li key={gameId + device} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
                <Link href={`/${workspace}/runs/${runId}`} prefetch={false} className="link wrap-anywhere">
                  {name}
                </Link>
                <span className="text-muted">{capitalise(device)}</span>
                {waiting && <Pill tone="warn">Waiting</Pill>}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
