"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { useTRPC } from "../api/trpc";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { EmailField, NewPasswordField } from "./account-fields";
import { ProviderButtons, type SignInOptions } from "./provider-buttons";
import { startSession } from "./session";

interface Account {
  email: string;
  password: string;
  workspaceName?: string;
}

interface Props {
  options: SignInOptions;
  invitation?: { token: string; email: string | null };
}

export function SignUpForm({ options, invitation }: Props): ReactNode {
  const [sessionError, setSessionError] = useState<string>();
  const signUp = useMutation(
    useTRPC().account.signUp.mutationOptions({
      async onSuccess({ slug }, { email, password }) {
        const failure = await startSession(email, password, `/${slug}`);
        setSessionError(failure && `Your account is ready, but you are not signed in. ${failure}`);
      },
    }),
  );

  const form = useForm<Account>();
  const submit = ({ email, password, workspaceName }: Account): void =>
    signUp.mutate({
      email,
      password,
      workspaceName: workspaceName?.trim() || undefined,
      invitation: invitation?.token,
    });

  return (
    <Form form={form} onSubmit={submit} className="space-y-5">
      <ProviderButtons
        options={options}
        destination={invitation ? `/?invitation=${invitation.token}` : "/"}
      />
      <EmailField
        {...form.register("email")}
        defaultValue={invitation?.email ?? ""}
        readOnly={Boolean(invitation?.email)}
      />
      <NewPasswordField label="Password" {...form.register("password")} />
      {!invitation && (
        <TextField
          label="Workspace name"
          hint="Optional. Your studio, portal or team."
          {...form.register("workspaceName")}
          placeholder="My studio"
          autoComplete="organization"
          maxLength={80}
        />
      )}
      <ErrorNote error={signUp.error ?? sessionError} />
      <Button
        type="submit"
        variant="primary"
        busy={signUp.isPending || (signUp.isSuccess && !sessionError)}
        className="w-full"
      >
        Create account
      </Button>
      <p className="text-muted">
        Have an account?{" "}
        <Link href={invitation ? `/sign-in?next=/invite/${invitation.token}` : "/sign-in"} className="link">
          Sign in
        </Link>
      </p>
    </Form>
  );
}
