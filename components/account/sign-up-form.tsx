"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useTRPC } from "../api/trpc";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Field } from "../ui/field";
import { PageHeader } from "../ui/page-header";
import { startSession } from "./start-session";

export function SignUpForm(): ReactNode {
  const [sessionError, setSessionError] = useState<string>();
  const signUp = useMutation(
    useTRPC().account.signUp.mutationOptions({
      async onSuccess({ slug }, { email, password }) {
        const failure = await startSession(email, password, `/${slug}`);
        setSessionError(failure && `Your account is ready, but you are not signed in. ${failure}`);
      },
    }),
  );

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    signUp.mutate({
      email: String(form.get("email")),
      password: String(form.get("password")),
      workspaceName: String(form.get("workspace")).trim() || "My studio",
    });
  }

  return (
    <form method="post" onSubmit={submit} className="space-y-5">
      <PageHeader title="Create an account" lead="It lives on this server, and nowhere else." />
      <Field label="Email">
        {(control) => <input {...control} name="email" type="email" autoComplete="username" required />}
      </Field>
      <Field label="Password" hint="At least 10 characters.">
        {(control) => (
          <input
            {...control}
            name="password"
            type="password"
            autoComplete="new-password"
            minLength={10}
            required
          />
        )}
      </Field>
      <Field label="Workspace name" hint="Optional. Your studio, portal or team.">
        {(control) => (
          <input
            {...control}
            name="workspace"
            placeholder="My studio"
            autoComplete="organization"
            maxLength={80}
          />
        )}
      </Field>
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
        <Link href="/sign-in" className="link">
          Sign in
        </Link>
      </p>
    </form>
  );
}
