"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { useTRPC } from "../api/trpc";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { NewPasswordField } from "./account-fields";
import { startSession } from "./session";

export function ResetPasswordForm({ token }: { token: string }): ReactNode {
  const reset = useMutation(
    useTRPC().account.resetPassword.mutationOptions({
      async onSuccess({ email }, { password }) {
        if (await startSession(email, password, "/")) location.assign("/sign-in");
      },
    }),
  );
  const form = useForm<{ password: string }>();
  return (
    <Form form={form} onSubmit={({ password }) => reset.mutate({ token, password })} className="space-y-5">
      <PageHeader title="Choose a new password" lead="This signs you out everywhere else." />
      <NewPasswordField label="New password" {...form.register("password")} />
      <ErrorNote error={reset.error} />
      <Button type="submit" variant="primary" busy={reset.isPending || reset.isSuccess} className="w-full">
        Set password
      </Button>
      {reset.error?.data?.code === "NOT_FOUND" && (
        <Link href="/forgot-password" className="link inline-block">
          Ask for a new link
        </Link>
      )}
    </Form>
  );
}
