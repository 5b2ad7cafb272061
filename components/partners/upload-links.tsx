import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { LINK_DAYS } from "@/core/builds/review";
import type { FilterChoices } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { CopyField } from "../forms/copy-field";
import { projectChoices, SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { Section } from "../ui/section";

export function UploadLinks({ projects }: Pick<FilterChoices, "projects">): ReactNode {
  const { uploadLinks } = useTRPC();
  const workspace = useWorkspace();
  const { form, bind } = useDraft({ name: "", projectId: projects[0]?.id ?? "" });
  const { data: links = [] } = useQuery(uploadLinks.list.queryOptions({ workspace }));
  const create = useMutation(uploadLinks.create.mutationOptions());
  const revoke = useMutation(uploadLinks.revoke.mutationOptions({ onSuccess: () => create.reset() }));
  return (
    <Section
      title="Upload links"
      lead={`For ${LINK_DAYS} days, whoever has one can send builds to its project and read their reports.`}
    >
      <div className="card divide-y">
        <Form
          form={form}
          onSubmit={(typed) => create.mutate({ workspace, ...typed })}
          className="space-y-4 p-5"
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField label="Partner" required maxLength={80} {...bind("name")} />
            <SelectField label="Project" choices={projectChoices(projects)} {...bind("projectId")} />
          </div>
          <SaveRow label="Create link" done="" saving={create} />
          {create.data && (
            <CopyField
              label="Upload link"
              hint="Pass it on now: it is not shown again."
              value={create.data.link}
            />
          )}
        </Form>
        {links.map(({ id, name, projectName, expiresAt }) => (
          <div key={id} className="flex items-center gap-3 px-5 py-3">
            <p className="wrap-anywhere min-w-0 flex-1">
              <span className="font-medium">{name}</span>{" "}
              <span className="text-muted">
                in {projectName}, until {expiresAt.slice(0, 10)}
              </span>
            </p>
            <ConfirmButton
              aria-label={`Revoke the link of ${name}`}
              question={`Revoke the link of ${name}?`}
              consequence="It stops working, and so do the links to its reports. The builds stay."
              confirmation="Revoke link"
              onConfirm={() => revoke.mutateAsync({ workspace, linkId: id })}
            >
              Revoke
            </ConfirmButton>
          </div>
        ))}
      </div>
    </Section>
  );
}
