import { useMutation, useQuery } from "@tanstack/react-query";
import { GitPullRequest, Unlink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NEW_LINK, PLACEHOLDERS } from "@/core/patches/pull-request";
import type { RepositoryLink } from "../api/healing";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { EditorCard } from "../forms/editor-card";
import { CheckboxField, TextAreaField, TextField } from "../forms/fields";
import { usePlainEditForm } from "../forms/use-edit-form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";

export function RepositorySection({ templateId }: { templateId: string }): ReactNode {
  const { repositories } = useTRPC();
  const input = { workspace: useWorkspace(), templateId };
  const { data: link, error } = useQuery(repositories.get.queryOptions(input));
  const remove = useMutation(repositories.remove.mutationOptions());
  const [editing, setEditing] = useState(false);
  return (
    <Section
      title="GitHub"
      lead="With a file linked, each proved patch opens a pull request. Merging it adopts the patch, and closing it rejects it."
    >
      <ErrorNote error={error} />
      {link !== undefined && (
        <div className="flex flex-wrap items-center gap-3">
          {link && (
            <p className="wrap-anywhere min-w-0 flex-1 basis-64">
              <span className="font-medium">{link.path}</span> on {link.branch} of {link.repository}.
              Auto-merge is {link.autoMerge ? "on" : "off"}.
            </p>
          )}
          <Button icon={GitPullRequest} onClick={() => setEditing(true)}>
            {link ? "Edit the link" : "Link a repository"}
          </Button>
          {link && (
            <ConfirmButton
              icon={Unlink}
              question={`Unlink ${link.repository}?`}
              consequence="The token is deleted. Open pull requests stay open, and merging them no longer adopts anything."
              confirmation="Unlink for good"
              onConfirm={() => remove.mutateAsync(input)}
            >
              Unlink
            </ConfirmButton>
          )}
        </div>
      )}
      {editing && <LinkForm templateId={templateId} link={link} onDone={() => setEditing(false)} />}
    </Section>
  );
}

interface FormProps {
  templateId: string;
  link: RepositoryLink | null | undefined;
  onDone(): void;
}

function LinkForm({ templateId, link, onDone }: FormProps): ReactNode {
  const workspace = useWorkspace();
  const { repositories } = useTRPCClient();
  const { form, draft, edit, bind, save, saving } = usePlainEditForm({
    stored: { ...(link ?? NEW_LINK), token: "" },

    send: ({ changes, seen: { token: _, ...seen }, before }) =>
      // A token is meant for the server that is shown.
      repositories.save.mutate({
        workspace,
        templateId,
        settings: changes,
        seen: { ...seen, apiUrl: before.apiUrl },
      }),
    onSaved: onDone,
  });
  const bound = (name: "repository" | "path" | "branch" | "apiUrl" | "token"): object => ({
    ...bind(name),
    spellCheck: false,
    autoCapitalize: "off",
  });
  return (
    <EditorCard
      title="Link to GitHub"
      saveLabel="Save link"
      form={form}
      state={saving}
      onSave={save}
      onCancel={onDone}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Repository" placeholder="owner/name" {...bound("repository")} />
        <TextField label="File" placeholder="templates/lobby.yaml" {...bound("path")} />
        <TextField label="Branch" placeholder="The default branch" {...bound("branch")} />
        <TextField
          label="API address"
          hint="For GitHub Enterprise Server, it ends in /api/v3."
          {...bound("apiUrl")}
        />
      </div>
      <TextField
        label="Token"
        type="password"
        autoComplete="new-password"
        hint={`It needs to write the repository's contents and pull requests. ${link ? "Leave it empty to keep the stored one." : "It is stored encrypted, and never shown again."}`}
        {...bound("token")}
      />
      <TextAreaField
        label="Body of a pull request"
        hint={`It can use ${PLACEHOLDERS.map((name) => `{{${name}}}`).join(", ")}.`}
        className="h-44! font-mono"
        {...bind("body")}
      />
      <CheckboxField
        label="Auto-merge"
        hint="A patch of low or medium risk is merged, and so adopted, as soon as the branch's rules allow."
        checked={draft.autoMerge}
        onChange={(event) => edit({ autoMerge: event.target.checked })}
      />
    </EditorCard>
  );
}
