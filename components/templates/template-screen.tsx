"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { diffLines } from "@/core/text/text-diff";
import { type Template, useTRPC, useTRPCClient } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { useLeaveWarning } from "../forms/use-leave-warning";
import { RepositorySection } from "../patches/repository-section";
import { Button } from "../ui/button";
import { Diff } from "../ui/diff";
import { PageHeader } from "../ui/page-header";
import { SourceField } from "./source-field";
import { TryTemplate } from "./try-template";
import { VersionHistory } from "./version-history";

interface Settings {
  name: string;
  /** A text is a change to one version, so they are kept or replaced together. */
  text: { source: string; baseVersion: number };
  note: string;
}

export function TemplateScreen({ initialTemplate }: { initialTemplate: Template }): ReactNode {
  const { templates } = useTRPC();
  const workspace = useWorkspace();
  const router = useRouter();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const canEdit = useCan("templates:write");
  const canLink = useCan("repositories:write");
  const input = { workspace, templateId: initialTemplate.id };
  const { data: template } = useQuery(templates.get.queryOptions(input, { initialData: initialTemplate }));
  const { form, draft, edit, bind, save, saving, isEdited, discard } = useEditForm({
    stored: {
      name: template.name,
      text: { source: template.source, baseVersion: template.version },
      note: "",
    },
    draftOf: ({ text, ...rest }: Settings) => ({ ...text, ...rest }),
    settingsOf: ({ name, note, source, baseVersion }) => ({ name, text: { source, baseVersion }, note }),
    send: ({ changes: { name }, settings: { text, note }, before }) =>
      client.templates.save
        .mutate({
          ...input,
          ...text,
          name,
          note,
          seen: name === undefined ? undefined : { name: before.name },
        })
        .catch((error: unknown) => {
          // To show the version that came between.
          void queries.invalidateQueries();
          throw error;
        }),
  });
  const remove = useMutation(
    templates.delete.mutationOptions({ onSuccess: () => router.replace(`/${workspace}/templates`) }),
  );
  useLeaveWarning(isEdited && !remove.isSuccess, "The template is not saved. Leave it?");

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
            consequence="Its versions are deleted too. Its runs and patches are kept."
            confirmation="Delete for good"
            onConfirm={() => remove.mutateAsync(input)}
          >
            Delete
          </ConfirmButton>
        )}
      </PageHeader>
      <Form form={form} className="card space-y-4 p-5" onSubmit={save}>
        <SourceField source={draft.source} onChange={(source) => edit({ source })} />
        {draft.baseVersion < template.version && isEdited && !saving.isPending && (
          <section aria-label="Newer version" className="space-y-3 rounded-lg bg-warn-soft p-3">
            <p className="wrap-anywhere text-warn">
              {template.author} saved version {template.version} while you were editing. Your text differs
              from it like this:
            </p>
            <Diff lines={diffLines(template.source, draft.source)} />
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => edit({ baseVersion: template.version })}>Keep my text</Button>
              <Button onClick={discard}>Take version {template.version}</Button>
            </div>
          </section>
        )}
        {canEdit && (
          <>
            <div className="grid gap-4 sm:grid-cols-2">
              <TextField label="Name" required {...bind("name")} />
              <TextField label="Note" placeholder="What changed, and why" maxLength={300} {...bind("note")} />
            </div>
            <SaveRow label="Save version" saving={saving} />
          </>
        )}
      </Form>
      {canEdit && <TryTemplate source={draft.source} templateId={template.id} />}
      {canLink && <RepositorySection templateId={template.id} />}
      <VersionHistory template={template} />
    </>
  );
}
