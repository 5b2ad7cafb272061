"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text";
import { diffLines } from "@/core/text-diff";
import { type Template, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-role";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { withValue } from "../forms/with-value";
import { RepositorySection } from "../patches/repository-section";
import { Button } from "../ui/button";
import { Diff } from "../ui/diff";
import { PageHeader } from "../ui/page-header";
import { SourceField } from "./source-field";
import { TryTemplate } from "./try-template";
import { VersionHistory } from "./version-history";

interface Draft {
  baseVersion: number;
  name: string;
  source: string;
  note: string;
}

export function TemplateScreen({ initialTemplate }: { initialTemplate: Template }): ReactNode {
  const { templates } = useTRPC();
  const workspace = useWorkspace();
  const router = useRouter();
  const queries = useQueryClient();
  const canEdit = useCan("member");
  const canLink = useCan("admin");
  const input = { workspace, templateId: initialTemplate.id };
  const { data: template } = useQuery(templates.get.queryOptions(input, { initialData: initialTemplate }));
  const [edited, setEdited] = useState<Draft>();
  const draft = edited ?? {
    baseVersion: template.version,
    name: template.name,
    source: template.source,
    note: "",
  };
  const save = useMutation(
    templates.save.mutationOptions({
      onSuccess(saved, sent) {
        queries.setQueryData(templates.get.queryKey(input), saved);
        // What was typed while it was being saved is kept.
        setEdited((now) =>
          now && now.source !== sent.source ? { ...now, baseVersion: saved.version } : undefined,
        );
      },
      // To show the version that came between.
      onError: () => void queries.invalidateQueries(),
    }),
  );
  const remove = useMutation(
    templates.delete.mutationOptions({ onSuccess: () => router.replace(`/${workspace}/templates`) }),
  );
  const edit = (change: Partial<Draft>): void => {
    if (change.source === draft.source) return;
    if (!save.isPending) save.reset();
    setEdited({ ...draft, ...change });
  };

  return (
    <>
      <PageHeader
        title={template.name}
        lead={`Version ${template.version}, used by ${plural(template.gameCount, "game")}.`}
        back={{ href: `/${workspace}/templates`, label: "Templates" }}
      >
        {canEdit && (
          <ConfirmButton
            variant="danger"
            icon={Trash2}
            question={`Delete ${template.name}?`}
            consequence="Its versions are deleted too. Runs that used it are kept."
            confirmation="Delete for good"
            onConfirm={() => remove.mutateAsync(input)}
          >
            Delete
          </ConfirmButton>
        )}
      </PageHeader>
      <form className="card space-y-4 p-5" onSubmit={submitting(() => save.mutate({ ...input, ...draft }))}>
        <SourceField
          source={draft.source}
          isUnsaved={draft.source !== template.source}
          onChange={(source) => edit({ source })}
        />
        {draft.baseVersion < template.version && (
          <section aria-label="Newer version" className="space-y-3 rounded-lg bg-warn-soft p-3">
            <p className="wrap-anywhere text-warn">
              {template.author} saved version {template.version} while you were editing. Your text differs
              from it like this:
            </p>
            <Diff lines={diffLines(template.source, draft.source)} />
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => edit({ baseVersion: template.version })}>Keep my text</Button>
              <Button onClick={() => setEdited(undefined)}>Take version {template.version}</Button>
            </div>
          </section>
        )}
        {canEdit && (
          <>
            <div className="grid gap-4 sm:grid-cols-2">
              <TextField
                label="Name"
                required
                value={draft.name}
                onChange={withValue((name) => edit({ name }))}
              />
              <TextField
                label="Note"
                placeholder="What changed, and why"
                maxLength={300}
                value={draft.note}
                onChange={withValue((note) => edit({ note }))}
              />
            </div>
            <SaveRow label="Save version" saving={save} />
          </>
        )}
      </form>
      {canEdit && <TryTemplate source={draft.source} templateId={template.id} />}
      {canLink && <RepositorySection templateId={template.id} />}
      <VersionHistory template={template} />
    </>
  );
}
