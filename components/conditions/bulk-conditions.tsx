import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { ConditionFields, type ConditionsDraft } from "./condition-fields";

export function BulkConditions({
  gameIds,
  onDone,
}: {
  gameIds: string[];
  onDone(outcome: string): void;
}): ReactNode {
  const workspace = useWorkspace();
  const { form, draft, edit } = useDraft<ConditionsDraft>({ portal: null, conditions: [] });
  const { portal = null, conditions = [] } = draft;
  const save = useMutation(
    useTRPC().catalogue.setConditions.mutationOptions({
      onSuccess: () => onDone(`Set the portal and conditions of ${plural(gameIds.length, "game")}.`),
    }),
  );
  return (
    <Form
      form={form}
      className="space-y-4"
      onSubmit={() => save.mutate({ workspace, gameIds, portal, conditions })}
    >
      <ConditionFields draft={draft} onChange={edit} />
      <SaveRow label="Replace portal and conditions" done="" saving={save} />
    </Form>
  );
}
