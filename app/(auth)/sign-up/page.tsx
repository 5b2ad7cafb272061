import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/account/dead-end";
import { SignUpForm } from "@/components/account/sign-up-form";
import { PageHeader } from "@/components/ui/page-header";
import { currentAccount, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Sign up" };

export default async function SignUpPage(): Promise<ReactNode> {
  if (await currentAccount()) redirect("/");
  const options = await loadPage((api) => api.account.options());
  if (!options.signUpOpen)
    return <DeadEnd title="Sign-up is closed">Ask an admin of your workspace for an invitation.</DeadEnd>;
  return (
    <div className="space-y-5">
      <PageHeader title="Create an account" lead="It lives on this server, and nowhere else." />
      <SignUpForm options={options} />
    </div>
  );
}
