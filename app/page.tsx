import { redirect } from "next/navigation";
import { currentAccount, pageApi } from "@/server/api/page-api";

export default async function Home(): Promise<never> {
  const workspace = (await currentAccount())?.workspaces[0];
  if (workspace) redirect(`/${workspace.slug}`);
  const api = await pageApi();
  redirect((await api.account.options()).hasAccounts ? "/sign-in" : "/sign-up");
}
