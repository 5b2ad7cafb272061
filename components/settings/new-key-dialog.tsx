import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import type { Permission } from "@/core/workspace/permissions";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CopyField } from "../forms/copy-field";
import { type Choices, SelectField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { InstallCommand } from "../forms/install-command";
import { SaveRow } from "../forms/save-row";
import { capitalise } from "../ui/format";
import { Modal } from "../ui/modal";
import { ProjectLimit } from "./project-limit";

const ACCESS: Choices = [
  ["", "None"],
  ["read", "Read"],
  ["write", "Write"],
];
const LIFETIMES: Choices = [
  ["", "Never"],
  ["30", "In 30 days"],
  ["90", "In 90 days"],
  ["365", "In a year"],
];
const DEPLOY_GATE = ["builds", "runs"];

interface NewKey {
  name: string;
  days: string;
  access: Record<string, string>;
}

export function NewKeyDialog({ resources, onClose }: { resources: string[]; onClose(): void }): ReactNode {
  const workspace = useWorkspace();
  const create = useMutation(useTRPC().keys.create.mutationOptions());
  const form = useForm<NewKey>();
  const [projectIds, setProjectIds] = useState<string[] | null>(null);
  const submit = ({ name, days, access }: NewKey): void =>
    create.mutate({
      workspace,
      name,
      scopes: resources
        .filter((resource) => access[resource])
        .map((resource) => `${resource}:${access[resource]}` as Permission),
      projectIds,
      expiresInDays: Number(days) || undefined,
    });
  return (
    <Modal title="New API key" onClose={onClose}>
      {create.data ? (
        <div role="status" className="space-y-4">
          <CopyField
            label="Your key"
            hint="Store it as the secret PLAYPROOF_API_KEY. It is not shown again."
            value={create.data.key}
          />
          <InstallCommand />
          <CopyField
            label="Then check a build"
            hint="Run it in the folder that holds your build's dist folder. In a pipeline, leave out --key and use the secret."
            value={`playproof check dist/ --server ${location.origin} --key ${create.data.key}`}
          />
        </div>
      ) : (
        <Form form={form} onSubmit={submit} className="space-y-4">
          <div className="grid grid-cols-2 gap-3">
            <TextField
              label="Name"
              {...form.register("name")}
              placeholder="Deploy gate"
              required
              maxLength={80}
            />
            <SelectField label="Expires" {...form.register("days")} choices={LIFETIMES} />
          </div>
          <fieldset className="min-w-0 space-y-3 border-t pt-4">
            <legend className="sr-only">What the key may do</legend>
            <p className="text-muted">
              Writing includes reading. A deploy gate needs to write builds and runs, and nothing else.
            </p>
            <div className="grid grid-cols-2 gap-3">
              {resources.map((resource) => (
                <SelectField
                  key={resource}
                  label={capitalise(resource)}
                  {...form.register(`access.${resource}`)}
                  choices={ACCESS}
                  defaultValue={DEPLOY_GATE.includes(resource) ? "write" : ""}
                />
              ))}
            </div>
          </fieldset>
          <ProjectLimit value={projectIds} onChange={setProjectIds} />
          <SaveRow label="Create key" saving={create} />
        </Form>
      )}
    </Modal>
  );
}
