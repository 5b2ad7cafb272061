"use client";

import Link from "next/link";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Field } from "../ui/field";
import { PageHeader } from "../ui/page-header";
import { startSession } from "./start-session";

export function SignInForm(): ReactNode {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const destination = new URLSearchParams(location.search).get("next") ?? "/";
    setBusy(true);
    setError(undefined);
    const failure = await startSession(String(form.get("email")), String(form.get("password")), destination);
    setError(failure);
    setBusy(!failure);
  }

  return (
    <form method="post" onSubmit={submit} className="space-y-5">
      <PageHeader title="Sign in" lead="See which of your games can be played." />
      <Field label="Email">
        {(control) => <input {...control} name="email" type="email" autoComplete="username" required />}
      </Field>
      <Field label="Password">
        {(control) => (
          <input {...control} name="password" type="password" autoComplete="current-password" required />
        )}
      </Field>
      <ErrorNote error={error} />
      <Button type="submit" variant="primary" busy={busy} className="w-full">
        Sign in
      </Button>
      <p className="text-muted">
        New here?{" "}
        <Link href="/sign-up" className="link">
          Create an account
        </Link>
      </p>
    </form>
  );
}
