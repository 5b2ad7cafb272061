import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Incident } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { TextAreaField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

export function IncidentNotes({ incident }: { incident: Incident }): ReactNode {
  const workspace = useWorkspace();
  const canWrite = useCan("incidents:write");
  const { form, edit, bind } = useDraft({ text: "" });
  const add = useMutation(
    useTRPC().incidents.addNote.mutationOptions({ onSuccess: () => edit({ text: "" }) }),
  );
  if (!canWrite && incident.notes.length === 0) return null;
  return (
    <Section title="Notes" lead="People who are limited to projects do not see them.">
      <div className="card divide-y">
        {incident.notes.map(({ id, author, createdAt, text }) => (
          <div key={id} className="wrap-anywhere px-4 py-3">
            <p className="text-muted text-xs">
              {author}, <TimeAgo time={createdAt} />
            </p>
            <p className="whitespace-pre-wrap">{text}</p>
          </div>
        ))}
        {canWrite && (
          <Form
            form={form}
            onSubmit={({ text }) => add.mutate({ workspace, incidentId: incident.id, text })}
            className="space-y-3 p-4"
          >
            <TextAreaField label="New note" rows={2} maxLength={2000} {...bind("text")} />
            <SaveRow label="Add note" done="" saving={add} />
          </Form>
        )}
      </div>
    </Section>
  );
}
