"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { EmailField } from "./account-fields";
import { ProviderButtons, type SignInOptions } from "./provider-buttons";
import { ownPath, startSession } from "./session";

interface Login {
  email: string;
  password: string;
}

interface Props {
  options: SignInOptions;
  destination: string;
  /** Why a provider's sign-in came back without a session. */
  failure: string | undefined;
}

export function SignInForm({ options, destination, failure }: Props): ReactNode {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState(failure);

  const form = useForm<Login>();
  async function submit({ email, password }: Login): Promise<void> {
    setBusy(true);
    setError(undefined);
    const reason = await startSession(email, password, destination);
    setError(reason);
    setBusy(!reason);
  }

  return (
    <Form form={form} onSubmit={submit} className="space-y-5">
      <PageHeader title="Sign in" lead="See which of your games can be played." />
      <ProviderButtons
        options={options}
        destination={ownPath(destination).replace(/^\/invite\//, "/?invitation=")}
      />
      <EmailField {...form.register("email")} />
      <TextField
        label="Password"
        {...form.register("password")}
        type="password"
        autoComplete="current-password"
        required
      />
      <ErrorNote error={error} />
      <Button type="submit" variant="primary" busy={busy} className="w-full">
        Sign in
      </Button>
      <p className="flex flex-wrap justify-between gap-x-4 gap-y-2">
        <Link href="/forgot-password" className="link">
          Forgot your password?
        </Link>
        {options.signUpOpen && (
          <Link href="/sign-up" className="link">
            Create an account
          </Link>
        )}
      </p>
    </Form>
  );
}
