import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/account/dead-end";
import { ForgotPasswordForm } from "@/components/account/forgot-password-form";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Forgot password" };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  if ((await loadPage((api) => api.account.options())).sendsMail) return <ForgotPasswordForm />;
  return (
    <DeadEnd title="Reset your password">
      This server sends no mail. Ask whoever runs it to make you a reset link. Playproof's manual tells them
      how, on its page about teams.
    </DeadEnd>
  );
}
