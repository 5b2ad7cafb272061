import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { isSecretName } from "@/core/secrets/names";
import { type Inputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ConfirmButton } from "../forms/confirm-button";
import { CheckboxField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useDraft } from "../forms/use-draft";
import { ErrorNote } from "../ui/error-note";
import { Pill } from "../ui/pill";

const BLANK = { name: "", value: "", secret: true };

/** A project's or a game's variables. */
export function Variables({ owner }: Pick<Inputs["variables"]["list"], "owner">): ReactNode {
  const { variables } = useTRPC();
  const input = { workspace: useWorkspace(), owner };
  const { data: stored = [], error } = useQuery(variables.list.queryOptions(input));
  const { form, draft, edit, bind } = useDraft(BLANK);
  const set = useMutation(variables.set.mutationOptions({ onSuccess: () => form.reset(BLANK) }));
  const remove = useMutation(variables.remove.mutationOptions());
  const isNamed = isSecretName(draft.name);
  const isSecret = draft.secret || isNamed;

  return (
    <div className="card divide-y">
      {stored.map(({ name, value }) => (
        <div key={name} className="grid grid-cols-[1fr_1fr_auto] items-center gap-4 py-2 pr-3 pl-5">
          <code className="wrap-anywhere">{name}</code>
          <span className="wrap-anywhere text-muted">{value ?? <Pill>Secret</Pill>}</span>
          <ConfirmButton
            variant="quiet"
            icon={X}
            aria-label={`Remove ${name}`}
            question={`Remove ${name}?`}
            consequence="A check that needs it, and has no other value, will be inconclusive."
            confirmation="Remove"
            onConfirm={() => remove.mutateAsync({ ...input, name })}
          />
        </div>
      ))}
      <Form
        form={form}
        className="space-y-4 p-5"
        onChange={() => set.isPending || set.reset()}
        onSubmit={(variable) => set.mutate({ ...input, ...variable })}
      >
        <ErrorNote error={error} />
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label="Variable"
            placeholder="PASSWORD"
            hint="A name that is already here is replaced."
            required
            autoComplete="off"
            {...bind("name")}
          />
          <TextField
            label="Value"
            type={isSecret ? "password" : "text"}
            autoComplete={isSecret ? "new-password" : "off"}
            required={isSecret}
            {...bind("value")}
          />
        </div>
        <CheckboxField
          label="Secret"
          hint={`Masked in reports, and never shown again.${isNamed ? " A variable with this name always is." : ""}`}
          checked={isSecret}
          disabled={isNamed}
          onChange={(event) => edit({ secret: event.target.checked })}
        />
        <SaveRow label="Set variable" saving={set} />
      </Form>
    </div>
  );
}
