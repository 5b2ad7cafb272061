"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Bandage } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { HealingFigures, PatchPage } from "../api/healing";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { patchParams } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { buttonClass } from "../ui/button-class";
import { Chip } from "../ui/chip";
import { EmptyState } from "../ui/empty-state";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/page-header";
import { PagedList } from "../ui/paged-list";
import { PatchActions } from "./patch-actions";
import { PatchBody, PatchFacts } from "./patch-body";
import { PatchFigures } from "./patch-figures";
import { VIEW_NAMES, VIEWS, type ViewName } from "./patch-words";

const WHEN_EMPTY: Record<ViewName, { title: string; text: string }> = {
  inbox: {
    title: "Nothing to review",
    text: "When a game changes and a step of its template fails, the check tries to repair it. A repair that needs a person waits here.",
  },
  applied: {
    title: "No patch has been applied",
    text: "Approve one in the inbox, or turn autopilot on in the policy.",
  },
  closed: {
    title: "No patch has been closed",
    text: "Patches that were reverted, rejected, overtaken by an edit or not proved are kept here.",
  },
};

interface Props {
  view: ViewName;
  initial: PatchPage;
  initialFigures: HealingFigures;
}

export function PatchesScreen({ view, initial, initialFigures }: Props): ReactNode {
  const workspace = useWorkspace();
  const [, setValues] = useFilters(patchParams);
  const query = useInfiniteQuery(
    useTRPC().patches.list.infiniteQueryOptions(
      { workspace, statuses: VIEWS[view] },
      {
        initialData: { pages: [initial], pageParams: [null] },
        getNextPageParam: (page) => page.nextCursor,
        refetchInterval: 10_000,
      },
    ),
  );
  const patches = query.data.pages.flatMap((page) => page.items);
  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title="Patches"
          lead="Repairs to templates, which checks propose when a game has changed."
        >
          <Link href={`/${workspace}/settings/healing`} className={buttonClass()}>
            Policy
          </Link>
        </PageHeader>
        <nav aria-label="Kinds of patch" className="flex flex-wrap gap-2">
          {VIEW_NAMES.map((name) => (
            <Chip key={name} aria-pressed={name === view} onClick={() => setValues({ view: name })}>
              {capitalise(name)}
            </Chip>
          ))}
        </nav>
        {patches.length === 0 ? (
          <EmptyState icon={Bandage} {...WHEN_EMPTY[view]} />
        ) : (
          <PagedList label="Patches" more="Show older patches" query={query}>
            {patches.map((patch) => (
              <li key={patch.id} className="space-y-3 p-4">
                <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
                  <div className="min-w-0 flex-1 basis-64">
                    <h2 className="wrap-anywhere font-semibold text-base">
                      <Link
                        href={`/${workspace}/patches/${patch.id}`}
                        prefetch={false}
                        className="hover:underline"
                      >
                        {patch.summary}
                      </Link>
                    </h2>
                    <PatchFacts patch={patch} />
                  </div>
                  <PatchActions patch={patch} />
                </div>
                <PatchBody patch={patch} />
              </li>
            ))}
          </PagedList>
        )}
      </div>
      <PatchFigures initialFigures={initialFigures} />
    </>
  );
}
