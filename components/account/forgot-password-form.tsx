"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { useTRPC } from "../api/trpc";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { EmailField } from "./account-fields";
import { DeadEnd } from "./dead-end";

export function ForgotPasswordForm(): ReactNode {
  const request = useMutation(useTRPC().account.requestReset.mutationOptions());
  const form = useForm<{ email: string }>();
  if (request.isSuccess) {
    return (
      <DeadEnd title="Check your mail">
        If {request.variables.email} has an account, a link is on its way. It works for an hour.
      </DeadEnd>
    );
  }
  return (
    <Form form={form} onSubmit={(values) => request.mutate(values)} className="space-y-5">
      <PageHeader
        title="Reset your password"
        lead="We will mail you a link."
        back={{ href: "/sign-in", label: "Sign in" }}
      />
      <EmailField {...form.register("email")} />
      <ErrorNote error={request.error} />
      <Button type="submit" variant="primary" busy={request.isPending} className="w-full">
        Send the link
      </Button>
    </Form>
  );
}
