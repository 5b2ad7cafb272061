import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { plural } from "@/core/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { SelectField, submitting } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { useTemplateChoices } from "./template-choices";

interface Props {
  gameIds: string[];
  projects: { id: string; name: string }[];
  onDone(outcome: string): void;
}

export function BulkTemplate({ gameIds, projects, onDone }: Props): ReactNode {
  const workspace = useWorkspace();
  const choices = useTemplateChoices(projects);
  const choose = useMutation(
    useTRPC().catalogue.setTemplate.mutationOptions({
      onSuccess({ missing, gamesLacking }) {
        const warning = ` Checks of ${plural(gamesLacking, "game")} are inconclusive until there is a value for ${missing.join(", ")}.`;
        onDone(`Set the template of ${plural(gameIds.length, "game")}.${gamesLacking ? warning : ""}`);
      },
    }),
  );
  if (!choices) return null;
  return (
    <form
      className="space-y-4"
      onSubmit={submitting((field) =>
        choose.mutate({ workspace, gameIds, templateId: field("template") || null }),
      )}
    >
      <SelectField label="Template to use" name="template" choices={choices} />
      <SaveRow label="Use template" done="" saving={choose} />
    </form>
  );
}
