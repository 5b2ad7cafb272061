"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { HealingPolicy } from "@/core/patches/policy";
import type { Policy } from "../api/healing";
import { type Project, useTRPC, useTRPCClient } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { FilterSelect } from "../filters/filter-select";
import { policyParams } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { CheckboxField, projectChoices, SelectField, TextAreaField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { withValue } from "../forms/with-value";
import { WindowsEditor } from "../schedules/windows-editor";
import { Section } from "../ui/section";
import { useHydrated } from "../ui/use-hydrated";
import { draftOf, overridesOf, type PolicyDraft } from "./policy-draft";
import { FIELD_GROUPS, type FieldGroup } from "./policy-fields";

interface Props {
  policy: Policy;
  projects: Project[];
  /** Absent for the workspace's own policy. */
  projectId?: string;
}

export function PolicyScreen({ policy, projects, projectId }: Props): ReactNode {
  const workspace = useWorkspace();
  const canEdit = useCan("healing:write");
  const hydrated = useHydrated();
  const [, setValues] = useFilters(policyParams);
  const { healing } = useTRPCClient();
  const input = { workspace, projectId };
  const { inherited, overrides } = useQuery(
    useTRPC().healing.policy.queryOptions(input, { initialData: policy }),
  ).data;
  const {
    form,
    draft,
    edit: onChange,
    save,
    saving,
    isEdited,
  } = useEditForm({
    stored: overrides,
    draftOf,
    settingsOf: (typed) => overridesOf(typed, inherited),
    send: ({ changes, seen }) => healing.savePolicy.mutate({ ...input, overrides: changes, seen }),
  });
  const editing = { draft, inherited, onChange, isProject: projectId !== undefined };
  const lead = projectId
    ? "For this project's templates. What is left empty follows the workspace."
    : "How checks repair templates. What is left empty has its default, and a project can override the rest.";

  return (
    <Section title="Healing policy" lead={canEdit ? lead : `${lead} Admins can change it.`}>
      <div className="flex">
        <FilterSelect
          label="Policy of"
          all="The workspace"
          value={projectId ?? null}
          options={projectChoices(projects)}
          onChange={(chosen) =>
            (!isEdited || confirm("The policy is not saved. Leave it?")) && setValues({ projectId: chosen })
          }
        />
      </div>
      <Form form={form} aria-label="Policy" onSubmit={save}>
        <fieldset disabled={!canEdit || !hydrated} className="min-w-0 space-y-4">
          {FIELD_GROUPS.map((group) => (
            <Group key={group.title} group={group} {...editing} />
          ))}
          <div className="card grid gap-4 p-5 sm:grid-cols-[2fr_1fr]">
            <TextAreaField
              label="Synonyms"
              hint={`A line for each list of words that mean the same, with commas between them. They add to ${projectId ? "the workspace's and " : ""}the built-in ones.`}
              className="h-28!"
              placeholder="Play, Deal me in, 参加する"
              value={draft.synonyms}
              onChange={(event) => onChange({ synonyms: event.target.value })}
            />
            <TextField
              label="Time zone"
              hint="Of the policy windows and peak hours, such as Asia/Tokyo."
              placeholder={inherited.time_zone}
              value={draft.values.time_zone ?? ""}
              onChange={withValue((time_zone) => onChange({ values: { ...draft.values, time_zone } }))}
            />
          </div>
          {canEdit && (
            <SaveRow label="Save policy" done="Saved. It applies from the next run." saving={saving} />
          )}
        </fieldset>
      </Form>
    </Section>
  );
}

interface GroupProps {
  group: FieldGroup;
  draft: PolicyDraft;
  inherited: HealingPolicy;
  isProject: boolean;
  onChange(change: Partial<PolicyDraft>): void;
}

function Group({ group, draft, inherited, isProject, onChange }: GroupProps): ReactNode {
  const { title, switches, amounts, hours } = group;
  const bound = (name: keyof PolicyDraft["values"]): object => ({
    value: draft.values[name] ?? "",
    onChange: withValue((value) => onChange({ values: { ...draft.values, [name]: value } })),
  });
  const rows = hours && draft.hours[hours.name];
  const setRows = (next: typeof rows): void =>
    hours && onChange({ hours: { ...draft.hours, [hours.name]: next } });
  return (
    <div className="card space-y-4 p-5">
      <h3 className="font-semibold">{title}</h3>
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-3">
        {switches.map(({ name, ...labels }) => (
          <SelectField
            key={name}
            {...labels}
            {...bound(name)}
            choices={[
              ["", `${isProject ? "As the workspace" : "Default"}: ${inherited[name] ? "on" : "off"}`],
              ["true", "On"],
              ["false", "Off"],
            ]}
          />
        ))}
        {amounts.map(({ name, ...field }) => (
          <TextField
            key={name}
            type="number"
            placeholder={String(inherited[name])}
            {...field}
            {...bound(name)}
          />
        ))}
      </div>
      {hours && isProject && (
        <CheckboxField
          label={`This project has its own ${hours.label.toLowerCase()}`}
          checked={rows !== undefined}
          onChange={() => setRows(rows ? undefined : [])}
        />
      )}
      {hours && (rows || !isProject) && (
        <WindowsEditor legend={hours.label} hint={hours.hint} windows={rows ?? []} onChange={setRows} />
      )}
    </div>
  );
}
