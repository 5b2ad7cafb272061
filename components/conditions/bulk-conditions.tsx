import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { plural } from "@/core/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { submitting } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { ConditionFields, type ConditionsDraft } from "./condition-fields";

export function BulkConditions({
  gameIds,
  onDone,
}: {
  gameIds: string[];
  onDone(outcome: string): void;
}): ReactNode {
  const workspace = useWorkspace();
  const [draft, setDraft] = useState<ConditionsDraft>({});
  const { portal = null, conditions = [] } = draft;
  const save = useMutation(
    useTRPC().catalogue.setConditions.mutationOptions({
      onSuccess: () => onDone(`Set the portal and conditions of ${plural(gameIds.length, "game")}.`),
    }),
  );
  return (
    <form
      className="space-y-4"
      onSubmit={submitting(() => save.mutate({ workspace, gameIds, portal, conditions }))}
    >
      <ConditionFields draft={draft} onChange={(change) => setDraft({ ...draft, ...change })} />
      <SaveRow label="Replace portal and conditions" done="" saving={save} />
    </form>
  );
}
