"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type Outputs, type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { projectChoices, SelectField, submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { SourceField } from "./source-field";
import { TryTemplate } from "./try-template";

const STARTER = `steps:
  - click_by_text: { text: Accept, optional: true }
  - click_by_text: { text: Play }
  - play: {}
`;

interface Props {
  projects: Project[];
  /** From a run or a recording. */
  draft?: Outputs["templates"]["draftFromRun"];
}

export function NewTemplateScreen({ projects, draft }: Props): ReactNode {
  const workspace = useWorkspace();
  const router = useRouter();
  const [source, setSource] = useState(draft?.source ?? STARTER);
  const create = useMutation(
    useTRPC().templates.create.mutationOptions({
      onSuccess: ({ id }) => router.replace(`/${workspace}/templates/${id}`),
    }),
  );
  return (
    <>
      <PageHeader
        title="New template"
        lead="Once it is saved, choose it on a game's page, or for many games in the catalogue."
        back={{ href: `/${workspace}/templates`, label: "Templates" }}
      />
      <ErrorNote
        error={
          draft?.source === null
            ? "That run has no way into play to start from, so this is an example."
            : null
        }
      />
      <form
        className="card space-y-4 p-5"
        onSubmit={submitting((field) =>
          create.mutate({ workspace, source, name: field("name"), projectId: field("project") }),
        )}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField label="Name" name="name" required defaultValue={draft?.game.name} />
          <SelectField
            label="Project"
            name="project"
            defaultValue={draft?.game.projectId}
            choices={projectChoices(projects)}
          />
        </div>
        <SourceField
          source={source}
          isUnsaved={source !== STARTER && !create.isSuccess}
          onChange={setSource}
        />
        <SaveRow label="Save template" saving={create} />
      </form>
      <TryTemplate source={source} game={draft?.game} />
    </>
  );
}
