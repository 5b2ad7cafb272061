import { useMutation, useQuery } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { type Outputs, useTRPC } from "../api/trpc";
import { ConfirmButton } from "../forms/confirm-button";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { Button } from "../ui/button";
import { Section } from "../ui/section";
import { NewPasswordField } from "./account-fields";

export function SignInMethods({ initial }: { initial: Outputs["account"]["methods"] }): ReactNode {
  const trpc = useTRPC();
  const form = useForm<{ current?: string; password: string }>();
  const { data } = useQuery(trpc.account.methods.queryOptions(undefined, { initialData: initial }));
  const change = useMutation(trpc.account.changePassword.mutationOptions({ onSuccess: () => form.reset() }));
  const disconnect = useMutation(trpc.account.disconnect.mutationOptions());

  return (
    <>
      <Section title="Password" lead="Changing it signs you out everywhere else.">
        <Form
          form={form}
          onSubmit={({ current = "", password }) => change.mutate({ current, password })}
          className="card space-y-4 p-5"
        >
          <div className="grid gap-4 sm:grid-cols-2">
            {data.hasPassword && (
              <TextField
                label="Current password"
                {...form.register("current")}
                type="password"
                autoComplete="current-password"
                required
              />
            )}
            <NewPasswordField label="New password" {...form.register("password")} />
          </div>
          <SaveRow label={data.hasPassword ? "Change password" : "Set password"} saving={change} />
        </Form>
      </Section>
      {data.providers.length > 0 && (
        <Section title="Other ways to sign in">
          <ul className="card divide-y">
            {data.providers.map(({ id, name, connected }) => (
              <li key={id} className="flex items-center gap-4 px-4 py-3">
                <span className="flex-1 font-medium">{name}</span>
                {connected && <span className="text-good">Connected</span>}
                {connected ? (
                  <ConfirmButton
                    aria-label={`Disconnect ${name}`}
                    question={`Disconnect ${name}?`}
                    consequence={`You can no longer sign in with ${name}, until you connect it again.`}
                    confirmation="Disconnect"
                    onConfirm={() => disconnect.mutateAsync({ provider: id })}
                  >
                    Disconnect
                  </ConfirmButton>
                ) : (
                  <Button
                    aria-label={`Connect ${name}`}
                    onClick={() => signIn(id, { redirectTo: "/account" })}
                  >
                    Connect
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
