import { useMutation, useQuery } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import { type ReactNode, useRef } from "react";
import { type Outputs, useTRPC } from "../api/trpc";
import { submitting, TextField } from "../forms/fields";
import { SaveRow } from "../forms/save-row";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { NewPasswordField } from "./account-fields";

export function SignInMethods({ initial }: { initial: Outputs["account"]["methods"] }): ReactNode {
  const trpc = useTRPC();
  const form = useRef<HTMLFormElement>(null);
  const { data } = useQuery(trpc.account.methods.queryOptions(undefined, { initialData: initial }));
  const change = useMutation(
    trpc.account.changePassword.mutationOptions({ onSuccess: () => form.current?.reset() }),
  );
  const disconnect = useMutation(trpc.account.disconnect.mutationOptions());
  const submit = submitting((field) =>
    change.mutate({ current: field("current"), password: field("password") }),
  );
  return (
    <>
      <Section title="Password" lead="Changing it signs you out everywhere else.">
        <form ref={form} method="post" onSubmit={submit} className="card space-y-4 p-5">
          <div className="grid gap-4 sm:grid-cols-2">
            {data.hasPassword && (
              <TextField
                label="Current password"
                name="current"
                type="password"
                autoComplete="current-password"
                required
              />
            )}
            <NewPasswordField label="New password" />
          </div>
          <SaveRow label={data.hasPassword ? "Change password" : "Set password"} saving={change} />
        </form>
      </Section>
      {data.providers.length > 0 && (
        <Section title="Other ways to sign in">
          <ul className="card divide-y">
            {data.providers.map(({ id, name, connected }) => (
              <li key={id} className="flex items-center gap-4 px-4 py-3">
                <span className="flex-1 font-medium">{name}</span>
                {connected && <span className="text-good">Connected</span>}
                <Button
                  aria-label={`${connected ? "Disconnect" : "Connect"} ${name}`}
                  onClick={() =>
                    connected ? disconnect.mutate({ provider: id }) : signIn(id, { redirectTo: "/account" })
                  }
                >
                  {connected ? "Disconnect" : "Connect"}
                </Button>
              </li>
            ))}
          </ul>
          <ErrorNote error={disconnect.error} />
        </Section>
      )}
    </>
  );
}
