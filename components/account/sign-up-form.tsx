"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useTRPC } from "../api/trpc";
import { submitting, TextField } from "../forms/fields";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { EmailField, NewPasswordField } from "./account-fields";
import { ProviderButtons, type SignInOptions } from "./provider-buttons";
import { startSession } from "./session";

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

  const submit = submitting((field) =>
    signUp.mutate({
      email: field("email"),
      password: field("password"),
      workspaceName: field("workspace").trim() || undefined,
      invitation: invitation?.token,
    }),
  );

  return (
    <form method="post" onSubmit={submit} className="space-y-5">
      <ProviderButtons
        options={options}
        destination={invitation ? `/?invitation=${invitation.token}` : "/"}
      />
      <EmailField defaultValue={invitation?.email ?? ""} readOnly={Boolean(invitation?.email)} />
      <NewPasswordField label="Password" />
      {!invitation && (
        <TextField
          label="Workspace name"
          hint="Optional. Your studio, portal or team."
          name="workspace"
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
    </form>
  );
}
