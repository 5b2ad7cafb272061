"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import type { ModelSource } from "@/core/model/workspace-model";
import type { ModelChange, ModelSettings } from "../api/model";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField, type Choices, SelectField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { withValue } from "../forms/with-value";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { BudgetFields } from "./budget-fields";
import { changeOf, draftOf } from "./model-draft";
import { MonthBudget } from "./month-budget";
import { OwnModelFields } from "./own-model-fields";

export function ModelScreen({ initial }: { initial: ModelSettings }): ReactNode {
  const workspace = useWorkspace();
  const { model } = useTRPC();
  const { data: saved } = useQuery(model.settings.queryOptions({ workspace }, { initialData: initial }));
  const client = useTRPCClient();
  const test = useMutation(model.test.mutationOptions());
  const { source, own, reviews, runBudget, monthBudget } = saved;
  const stored: ModelChange = { source, own: own ?? undefined, reviews, runBudget, monthBudget };
  const { form, draft, edit, save, saving, isEdited } = useEditForm({
    stored,
    draftOf: (settings) => draftOf(settings),
    settingsOf: changeOf,
    send: ({ changes, seen, before }) =>
      // A key is meant for the server that is shown, and a budget for the model that is.
      client.model.save.mutate({
        workspace,
        settings: changes,
        seen: { ...seen, source: before.source, ...(changes.key && { own: before.own ?? null }) },
      }),
  });
  const sources: Choices = [
    ["off", "None"],
    ...(saved.operator ? [["operator", `The operator's: ${saved.operator.name}`] as const] : []),
    ["own", "This workspace's own"],
  ];
  const offer = draft.source === "operator" ? saved.operator : null;
  const mayReview = offer?.reviews ?? true;

  return (
    <Section
      title="Vision model"
      lead="It finds a way into games where the heuristics are not sure, and reviews frames. Pictures and text of your games are sent to it."
    >
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
        <Form form={form} className="card space-y-4 p-4" onChange={() => test.reset()} onSubmit={save}>
          <SelectField
            label="Model"
            hint={saved.hasKey && draft.source !== "own" ? "Saving this deletes the stored key." : undefined}
            choices={sources}
            value={draft.source}
            onChange={withValue<ModelSource>((chosen) => edit(draftOf(stored, chosen)))}
          />
          {draft.source === "own" && <OwnModelFields draft={draft} saved={saved} edit={edit} />}
          {draft.source !== "off" && (
            <>
              <CheckboxField
                label="Review frames"
                hint={
                  mayReview
                    ? "A written opinion with scores, kept apart from what is measured."
                    : "The operator has turned reviews off."
                }
                checked={draft.reviews && mayReview}
                disabled={!mayReview}
                onChange={(event) => edit({ reviews: event.target.checked })}
              />
              {(["run", "month"] as const).map((period) => (
                <BudgetFields
                  key={period}
                  period={period}
                  draft={draft[`${period}Budget`]}
                  ceiling={offer?.[`${period}Budget`]}
                  onChange={(budget) => edit({ [`${period}Budget`]: budget })}
                />
              ))}
            </>
          )}
          <SaveRow label="Save" saving={saving}>
            {draft.source !== "off" && !isEdited && (
              <Button icon={FlaskConical} busy={test.isPending} onClick={() => test.mutate({ workspace })}>
                Test the model
              </Button>
            )}
          </SaveRow>
          <ErrorNote error={test.data?.ok === false ? test.data.detail : test.error} />
          {test.data?.ok && (
            <p role="status" className="wrap-anywhere rounded-lg bg-good-soft px-3 py-2 text-good">
              {test.data.detail}
            </p>
          )}
        </Form>
        {saved.month && <MonthBudget month={saved.month} />}
      </div>
    </Section>
  );
}
