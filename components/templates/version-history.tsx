import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Template, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { Diff } from "../ui/diff";
import { PagedList } from "../ui/paged-list";
import { Pill } from "../ui/pill";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

export function VersionHistory({ template }: { template: Template }): ReactNode {
  const { templates } = useTRPC();
  const input = { workspace: useWorkspace(), templateId: template.id };
  const canEdit = useCan("templates:write");
  const query = useInfiniteQuery(
    templates.versions.infiniteQueryOptions(input, { getNextPageParam: (page) => page.nextCursor }),
  );
  const rollBack = useMutation(templates.rollBack.mutationOptions());
  const versions = query.data?.pages.flatMap((page) => page.items) ?? [];
  return (
    <Section title="Versions" lead="A version never changes. Rolling back saves its text as a new one.">
      <PagedList label="Versions" more="Show older versions" query={query}>
        {versions.map(({ version, author, createdAt, note, diff, patches }) => (
          <li key={version} className="space-y-2 p-4">
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <h3 className="font-semibold">Version {version}</h3>
              <p className="wrap-anywhere flex-1 basis-48 text-muted">
                {author}, <TimeAgo time={createdAt} />
              </p>
              {version === template.version && <Pill tone="accent">In use</Pill>}
              {version < template.version && canEdit && (
                <ConfirmButton
                  icon={Undo2}
                  aria-label={`Roll back to version ${version}`}
                  question={`Roll back to version ${version}?`}
                  consequence="Every game with this template follows it from its next run."
                  confirmation="Roll back"
                  onConfirm={() => rollBack.mutateAsync({ ...input, version, baseVersion: template.version })}
                >
                  Roll back
                </ConfirmButton>
              )}
            </div>
            {note && <p className="wrap-anywhere">{note}</p>}
            {patches.map(({ id, action, summary }) => (
              <p key={id} className="wrap-anywhere text-muted">
                {action === "applied" ? "Applies" : "Takes out"} the patch{" "}
                <Link href={`/${input.workspace}/patches/${id}`} prefetch={false} className="link">
                  {summary}
                </Link>
              </p>
            ))}
            <details open={version === template.version && version > 1}>
              <summary className="min-h-6 text-muted">Changes</summary>
              <Diff lines={diff} />
            </details>
          </li>
        ))}
      </PagedList>
    </Section>
  );
}
