import { redirect } from "next/navigation";
import type { RouteProps } from "@/app/page-props";
import { currentAccount, loadPage } from "@/server/api/page-api";

export default async function Home({ searchParams }: RouteProps): Promise<never> {
  const account = await currentAccount();
  if (!account)
    redirect((await loadPage((api) => api.account.options())).hasAccounts ? "/sign-in" : "/sign-up");
  // A provider's sign-in comes back here. A new account has used its invitation, and an old one has yet to.
  const { invitation: token } = await searchParams;
  if (typeof token === "string" && (await loadPage((api) => api.invitations.describe({ token }))))
    redirect(`/invite/${token}`);
  redirect(`/${account.workspaces[0]?.slug ?? "account"}`);
}
