import { Check, ChevronsUpDown, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Outputs } from "../api/trpc";
import { capitalise } from "../ui/format";

type Workspace = Outputs["account"]["me"]["workspaces"][number];

const ROW = "flex min-h-9 items-center gap-2 rounded-md px-2 hover:bg-sunken";

/** Its links load a whole page, so that nothing of one workspace stays in memory in the next. */
export function WorkspaceSwitcher({ current, all }: { current: Workspace; all: Workspace[] }): ReactNode {
  return (
    <details className="rounded-lg border bg-page">
      <summary className="flex list-none items-center gap-2 rounded-lg px-3 py-2">
        <span className="min-w-0 flex-1">
          <span className="sr-only">Switch workspace: </span>
          <span className="block truncate font-medium">{current.name}</span>
          <span className="block text-muted text-xs">{capitalise(current.role)}</span>
        </span>
        <ChevronsUpDown className="size-4 shrink-0 text-muted" />
      </summary>
      <nav aria-label="Your workspaces" className="border-t p-1">
        {all.map(({ id, slug, name }) => (
          <a key={id} href={`/${slug}`} aria-current={id === current.id} className={ROW}>
            <span className="flex-1 truncate">{name}</span>
            {id === current.id && <Check className="size-4 shrink-0 text-accent" />}
          </a>
        ))}
        <a href="/account" className={`${ROW} text-muted`}>
          <Plus className="size-4" />
          New workspace
        </a>
      </nav>
    </details>
  );
}
