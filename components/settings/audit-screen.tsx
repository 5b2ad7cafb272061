"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { SearchBox, useSettled } from "../forms/search-box";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { PagedList } from "../ui/paged-list";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

/** `api-key.created` reads as "API key created". */
const inWords = (action: string): string => capitalise(action.replace(/[.-]/g, " ").replace(/^api /, "API "));

function describe(details: Record<string, unknown>): string {
  const text = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(details)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([field, value]) =>
      [field, Array.isArray(value) ? value.map(text).join(", ") || "none" : text(value)].join(": "),
    )
    .join(" · ");
}

export function AuditScreen(): ReactNode {
  const workspace = useWorkspace();
  const [typed, setTyped] = useQueryState("q", { defaultValue: "" });
  const log = useInfiniteQuery(
    useTRPC().workspaces.audit.infiniteQueryOptions(
      { workspace, search: useSettled(typed) },
      { getNextPageParam: (page) => page.nextCursor, placeholderData: keepPreviousData },
    ),
  );
  const entries = log.data?.pages.flatMap((page) => page.items);
  return (
    <Section title="Audit log" lead="Every change made by a person or a key. Nobody can edit it here.">
      <SearchBox label="Search by person, action, subject or id" value={typed} onChange={setTyped} />
      {!entries?.length && <ErrorNote error={log.error} />}
      {log.isPending && <p className="text-muted">Loading…</p>}
      {entries?.length === 0 && (
        <EmptyState
          icon={ScrollText}
          title="Nothing matches"
          text="Try an email address, a game's name, or a word such as deleted."
        />
      )}
      {Boolean(entries?.length) && (
        <PagedList label="Changes" more="Show older" query={log}>
          {entries?.map(({ id, action, subject, details, actor, createdAt }) => (
            <li key={id} className="grid gap-x-4 gap-y-0.5 px-4 py-2.5 md:grid-cols-[13rem_1fr_16rem]">
              <p className="font-medium">{inWords(action)}</p>
              <div className="wrap-anywhere min-w-0">
                <p>{subject}</p>
                {details && <p className="line-clamp-3 text-muted text-xs">{describe(details)}</p>}
              </div>
              <p className="wrap-anywhere text-muted text-xs leading-5 md:text-right">
                {actor} · <TimeAgo time={createdAt} />
              </p>
            </li>
          ))}
        </PagedList>
      )}
    </Section>
  );
}
