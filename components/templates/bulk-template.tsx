import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { plural } from "@/core/text/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { SelectField } from "../forms/fields";
import { Form } from "../forms/form";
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
  const form = useForm<{ templateId: string }>();
  if (!choices) return null;
  return (
    <Form
      form={form}
      className="space-y-4"
      onSubmit={({ templateId }) => choose.mutate({ workspace, gameIds, templateId: templateId || null })}
    >
      <SelectField label="Template to use" {...form.register("templateId")} choices={choices} />
      <SaveRow label="Use template" done="" saving={choose} />
    </Form>
  );
}
