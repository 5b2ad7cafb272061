"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { hasVariable } from "@/core/template/fields";
import { type Outputs, type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField, projectChoices, SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { useLeaveWarning } from "../forms/use-leave-warning";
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
  const blank = {
    name: draft?.game.name ?? "",
    projectId: draft?.game.projectId ?? projects[0]?.id,
    source: draft?.source ?? STARTER,
    isUsed: Boolean(draft?.source),
  };
  const {
    form,
    draft: { name, source, isUsed },
    edit,
    bind,
  } = useDraft(blank);
  const create = useMutation(
    useTRPC().templates.create.mutationOptions({
      // The game's page asks for the values that the template still needs.
      onSuccess: ({ id }, { gameId }) =>
        router.replace(
          `/${workspace}/${gameId && hasVariable(source) ? `games/${gameId}` : `templates/${id}`}`,
        ),
    }),
  );
  useLeaveWarning(
    (source !== STARTER || name !== blank.name) && !create.isSuccess,
    "The template is not saved. Leave it?",
  );
  return (
    <>
      <PageHeader
        title="New template"
        lead="A game uses it once it is chosen on the game's page, or for many games in the catalogue."
        back={{ href: `/${workspace}/templates`, label: "Templates" }}
      />
      <ErrorNote
        error={
          draft?.source === null
            ? "That run has no way into play to start from, so this is an example."
            : null
        }
      />
      <Form
        form={form}
        className="card space-y-4 p-5"
        onSubmit={({ isUsed: isForGame, ...template }) =>
          create.mutate({ workspace, ...template, gameId: isForGame ? draft?.game.id : undefined })
        }
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField label="Name" required {...bind("name")} />
          <SelectField label="Project" {...bind("projectId")} choices={projectChoices(projects)} />
        </div>
        <SourceField source={source} onChange={(text) => edit({ source: text })} />
        {draft && (
          <CheckboxField
            label={`Use it for ${draft.game.name}`}
            hint="It takes the place of any template that the game has."
            checked={isUsed}
            onChange={(event) => edit({ isUsed: event.target.checked })}
          />
        )}
        <SaveRow
          label="Save template"
          saving={{ ...create, isPending: create.isPending || create.isSuccess }}
        />
      </Form>
      <TryTemplate source={source} game={draft?.game} />
    </>
  );
}
