import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { AccountScreen } from "@/components/account/account-screen";
import { PlainShell } from "@/components/shell/plain-shell";
import { explainSignInFailure } from "@/core/workspace/sign-in-failures";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { error } = await searchParams;
  const [account, methods] = await loadPage((api) => Promise.all([api.account.me(), api.account.methods()]));
  return (
    <PlainShell>
      <AccountScreen
        account={account}
        methods={methods}
        failure={error && explainSignInFailure(String(error))}
      />
    </PlainShell>
  );
}
