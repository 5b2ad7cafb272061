import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { SignInForm } from "@/components/account/sign-in-form";
import { explainSignInFailure } from "@/core/workspace/sign-in-failures";
import { currentAccount, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { next = "/", error } = await searchParams;
  if (await currentAccount()) redirect(error ? `/account?error=${encodeURIComponent(String(error))}` : "/");
  const options = await loadPage((api) => api.account.options());
  return (
    <SignInForm
      options={options}
      destination={String(next)}
      failure={error && explainSignInFailure(String(error))}
    />
  );
}
