import { redirect } from "next/navigation";
import { currentAccount, loadPage } from "@/server/api/page-api";

export default async function Home({
  searchParams,
}: {
  searchParams: Promise<{ invitation?: string }>;
}): Promise<never> {
  const account = await currentAccount();
  if (!account)
    redirect((await loadPage((api) => api.account.options())).hasAccounts ? "/sign-in" : "/sign-up");
  // A provider's sign-in comes back here. A new account has used its invitation, and an old one has yet to.
  const { invitation: token } = await searchParams;
  if (token && (await loadPage((api) => api.invitations.describe({ token })))) redirect(`/invite/${token}`);
  redirect(`/${account.workspaces[0]?.slug ?? "account"}`);
}
